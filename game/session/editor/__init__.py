"""The level editor without its window: what can be painted, the edits, their history and the planner's check."""
