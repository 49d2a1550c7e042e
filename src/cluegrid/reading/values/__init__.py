"""Which categories there are, and where a sentence names one of their values."""
