"""What `run`, `why`, `check` and `diff` do."""
