"""How any board is drawn, in a battle, on the title and in the lab."""
