"""Options that several commands share."""

from pathlib import Path

import click

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="out",
    show_default=True,
    metavar="DIR",
    help="The workspace.",
)
drafts_option = click.option("--drafts", is_flag=True, help="Include unfinished tools.")
