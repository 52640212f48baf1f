"""The rules of a battle. They are deterministic, and `commands.apply` is the one door into them."""
