"""The names that a user chooses a catalog by. The command line needs them before anything else is loaded."""

from typing import Literal

Mode = Literal["all", "meta", "deferred"]

MODES: tuple[Mode, ...] = ("all", "meta", "deferred")
FORMATS = ("prompt", "mcp", "openai", "openai-responses", "anthropic", "gemini", "bedrock")
DEFAULT_BUDGET = 4000
"""Bytes of input schema for one tool."""
