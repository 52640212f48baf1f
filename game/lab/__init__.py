"""The solvers by name, experiments on them as plain records, and their charts."""
