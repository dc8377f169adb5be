"""Bearer keys and tokens."""
