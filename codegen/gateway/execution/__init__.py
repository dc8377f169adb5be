"""Carrying out a call that the brakes have let through."""
