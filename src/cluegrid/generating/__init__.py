"""New puzzles: drawn, thinned to a grade, and worded from a theme."""
