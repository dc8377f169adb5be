"""What changed for the agent since a git ref."""
