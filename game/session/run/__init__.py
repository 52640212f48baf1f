"""A run: its rules, and how it is saved, replayed and remembered. Nothing is imported here, so the title stays quick."""
