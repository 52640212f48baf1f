"""What is drawn on the board of a battle."""
