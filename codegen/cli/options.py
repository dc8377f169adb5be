"""Options that several commands share."""

import shlex
from collections.abc import Callable
from pathlib import Path

import click

from codegen.common.errors import shown

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="out",
    show_default=True,
    metavar="DIR",
    help="The workspace.",
)
drafts_option = click.option("--drafts", is_flag=True, help="Include unfinished tools.")


def format_option(*formats: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The first is the default."""
    return click.option("--format", "form", type=click.Choice(formats), default=formats[0], show_default=True)


def out_argument(out: Path) -> str:
    """What a suggested command needs to act on the same workspace."""
    return "" if out == Path("out") else f" --out {shlex.quote(shown(out))}"
