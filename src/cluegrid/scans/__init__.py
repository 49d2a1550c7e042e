"""The text of a puzzle that is on paper: a photo, a screenshot or a PDF."""
