"""MCP, over streamable HTTP and over stdio."""
