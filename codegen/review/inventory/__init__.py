"""The registry of all tools, and which to work on first."""
