"""A sentence as a lattice of all that its words could be, and a chart of rules over it."""
