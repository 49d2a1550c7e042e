"""A proposed answer, parsed so that it can be marked."""
