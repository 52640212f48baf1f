"""The micromouse: its map, explorers, motion model and the mms protocol."""
