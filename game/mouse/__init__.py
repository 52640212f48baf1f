"""The micromouse: its map, its ways of exploring, its speed run, and the mms protocol for other people's mice."""
