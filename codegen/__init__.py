"""manifestgen turns OpenAPI specs into reviewed agent tools. The Python API is `codegen.api`."""

__version__ = "0.3.0"
