"""Reading with a language model: it translates into the notation, and nothing of that is taken on trust."""
