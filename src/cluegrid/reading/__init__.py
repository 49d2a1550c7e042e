"""Text to Puzzle, as a pipeline of small stages. `reader.py` runs them in order."""

PACKAGES = {"en": "english", "zh": "chinese"}  # of each language's rules, here and under `games`
