"""Results as JSON and as terminal text."""
