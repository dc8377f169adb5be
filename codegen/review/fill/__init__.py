"""Asking the open questions, and putting the answers in place."""
