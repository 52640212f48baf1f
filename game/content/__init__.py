"""Validated loading of `assets/` and of levels, and the generation of floors."""
