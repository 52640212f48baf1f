"""What is drawn around the board of a battle."""
