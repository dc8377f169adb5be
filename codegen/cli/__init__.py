"""Thin click commands, imported when called."""
