"""Which tools go out, in which files."""
