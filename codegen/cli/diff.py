"""gen diff"""

from pathlib import Path

import click

from codegen.api.diff import diff
from codegen.cli.options import format_option, out_option
from codegen.review.diff.formats import FORMATS


@click.command()
@click.argument("ref", metavar="[GIT_REF]", default="HEAD")
@format_option(*FORMATS)
@out_option
def command(ref: str, form: str, out: Path) -> None:
    """Show what changed for the agent since GIT_REF (default HEAD), riskiest first."""
    click.echo(FORMATS[form](diff(ref, out=out)))
