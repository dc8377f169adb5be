"""HTTP, MCP and the approval page: thin ways in to the one pipeline."""
