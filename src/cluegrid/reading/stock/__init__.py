"""Takes stock of a text: which categories there are, and their values."""
