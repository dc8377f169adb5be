"""Keeping secrets, and the internals of a legacy system, from models and logs."""
