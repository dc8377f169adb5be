"""One call pipeline and thin doors to it. Needs only the workspace, never the spec."""
