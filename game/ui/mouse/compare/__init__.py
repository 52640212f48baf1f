"""Comparing mice over many mazes."""
