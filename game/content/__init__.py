"""The game's data: the tables in `assets/`, the acts, and what a level is."""
