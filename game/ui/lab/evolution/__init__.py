"""The genetic solver on screen: its settings, its population, and one family from each generation."""
