"""Manifests to the prompt, provider formats and search."""
