"""From bytes to sentences of tagged tokens."""
