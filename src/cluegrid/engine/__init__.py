"""Search and counting: a clue tree is lowered to a network of bit masks, and searched there."""
