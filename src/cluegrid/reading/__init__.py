"""Text to Puzzle, as a pipeline of small stages. `reader.py` runs them in order."""
