"""Screens and bars that several parts of the program open."""
