"""Players that are programs: a state goes in, and commands come out."""
