"""Which operations give the id that a parameter needs, and in which field of their result."""
