"""Adapter stubs, and the gateway as an app."""
