"""Manifests to the prompt and each provider's format."""
