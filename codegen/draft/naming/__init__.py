"""What an operation should be called, read from its id, path and summary."""
