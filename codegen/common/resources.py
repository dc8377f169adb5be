"""The one place that knows where templates are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
