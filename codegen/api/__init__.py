"""The Python API: each job of the command line as a function."""
