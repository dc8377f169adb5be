"""`gen probe`: calling the tools that only read, to see which work and to learn from their results."""
