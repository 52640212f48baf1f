"""Experiments on solvers, as plain records, and their charts."""
