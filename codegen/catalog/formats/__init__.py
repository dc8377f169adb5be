"""The prompt, and each provider's wrapping of the tools."""
