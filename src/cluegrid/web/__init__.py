"""The page, and the JSON API that it calls."""
