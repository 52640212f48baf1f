"""Watershed: a tactics game, a maze lab and a micromouse simulator on one distance-field engine."""
