"""Checking a model's arguments, and saying what is wrong with them."""
