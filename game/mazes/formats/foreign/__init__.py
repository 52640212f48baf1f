"""Mazes in the styles that people publish, which have no specification. Each reader says how it understood the file."""
