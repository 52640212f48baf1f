"""The parts of the genetic solver: how a genome walks, how walkers breed, and the record of it for the screen."""
