"""A run: its rules, and how it is saved, replayed and remembered. It imports nothing, to keep the title quick."""
