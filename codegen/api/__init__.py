"""The Python API: one module for each command, with its job as a function. See docs/python.md."""
