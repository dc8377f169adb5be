"""gen inventory"""

from pathlib import Path
from typing import get_args

import click

from codegen.api.inventory import Format, inventory, render_inventory
from codegen.cli.options import format_option, out_option
from codegen.common.files import write_file
from codegen.common.printing import printable


@click.command()
@format_option(*get_args(Format))
@click.option("--unselected", is_flag=True, help="Also list the specs' operations that are not selected.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write here instead of stdout, which some shells re-encode.",
)
@out_option
def command(form: Format, unselected: bool, output: Path | None, out: Path) -> None:
    """List every tool with its risk, owner, status, open questions and triage."""
    taken = inventory(out=out, unselected=unselected)
    for problem in taken.unreadable:
        click.echo(f"warning: left out: {printable(problem)}", err=True)
    text = render_inventory(taken, form)
    if output:
        write_file(output, text)
    else:
        click.echo(text, nl=False)
