"""From a sentence's tokens to clues, questions and rules about truth."""
