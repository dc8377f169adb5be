"""Lint rules, approval, questions, diff and inventory."""
