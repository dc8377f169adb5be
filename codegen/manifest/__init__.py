"""The manifest model, pins, roles, the workspace's files and the three-way merge."""
