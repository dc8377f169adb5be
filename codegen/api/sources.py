"""What `manifests` records in a system's file."""

from codegen.generate.model import Settings
from codegen.manifest.selection import Filter

__all__ = ["Filter", "Settings"]
