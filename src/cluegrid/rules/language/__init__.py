"""A rule file, from its text to typed terms."""
