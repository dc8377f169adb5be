"""The five parts of a description."""
