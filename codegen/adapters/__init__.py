"""Manifests to adapter stubs."""
