"""Words and phrases as data. Each folder here is one language; `docs/architecture.md` has its files."""
