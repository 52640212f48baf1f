"""The search algorithms that need no randomness. Each takes a `Quest` and gives an `Outcome`."""
