"""Puts reasoning into the puzzle's own words."""
