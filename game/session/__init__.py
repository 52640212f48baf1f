"""What a player carries between commands: undo, and the record of what was done."""
