"""Batches of floors and of whole runs, played by bots to measure balance."""
