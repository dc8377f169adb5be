"""Jinja templates, each of which a workspace can override."""

from pathlib import Path
from typing import Any

import jinja2

from codegen.common.errors import InputError
from codegen.common.resources import TEMPLATES


class Templates:
    """The bundled templates, behind the files of the same name in `overrides`."""

    def __init__(self, overrides: Path | None = None) -> None:
        self.environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader([*filter(None, [overrides]), TEMPLATES], encoding="utf-8-sig"),
            autoescape=jinja2.select_autoescape(["html", "html.j2"]),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )

    def render(self, template: str, /, **values: Any) -> str:
        try:
            return self.environment.get_template(template).render(values)
        except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            cure = "Correct the template, or delete it to use the bundled one."
            raise InputError(
                f"{error}. {cure}", f"templates/{template}", getattr(error, "lineno", 0)
            ) from None
