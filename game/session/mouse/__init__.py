"""What a micromouse builder keeps and makes: saved mice, their builds, and drawn mazes."""
