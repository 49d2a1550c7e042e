"""The constructors of meaning, which the grammars of all languages share."""
