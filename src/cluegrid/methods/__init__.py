"""Two classic algorithms, written to be read in class: filling a table, and evolving a population."""
