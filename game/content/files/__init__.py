"""Levels, mazes and maps as files: reading, checking, converting and picturing them."""
