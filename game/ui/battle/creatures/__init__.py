"""How a creature is introduced: its page, the scene that plays on it, and the card that shows it in battle."""
