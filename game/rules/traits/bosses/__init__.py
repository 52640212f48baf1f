"""The bosses' traits, a module for each boss. Importing this package makes every one of them known."""

from game.rules.traits.bosses import centipede, cerberus, common, engine, glutton, minotaur, mouse, prizes, released

__all__ = ["centipede", "cerberus", "common", "engine", "glutton", "minotaur", "mouse", "prizes", "released"]
