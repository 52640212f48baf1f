"""What a battle is played for. Each mode is one file, and the one battle screen is given one of them."""
