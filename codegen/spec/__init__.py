"""Files to one normalised shape to typed operations. The only code that knows OpenAPI versions."""
