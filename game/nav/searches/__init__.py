"""The search algorithms. `game.nav.solvers` lists them, and is the door to all of them."""
