"""The formal notation, parsed and printed. `docs/notation.md` is its manual."""
