"""gen approve"""

from pathlib import Path

import click

from codegen.api.approve import approve
from codegen.cli.options import out_argument, out_option
from codegen.common.printing import counted, listed, printable

_MOST_FINDINGS = 100
_MOST_NAMED = 10


@click.command()
@click.argument("tools", metavar="TOOL...", nargs=-1, required=True)
@click.option("--reason", help="Why a pin is lowered or stands below the inferred risk. Kept in the pin.")
@out_option
def command(tools: tuple[str, ...], reason: str | None, out: Path) -> None:
    """Check finished tools, pin their risk and mark them ready.

    TOOL is an id or a quoted glob such as 'order.*'. A tool that fails a check is left as it is, and the
    exit code is 1.
    """
    result = approve(tools, out=out, reason=reason)
    for finding in result.findings[:_MOST_FINDINGS]:
        click.echo(printable(str(finding)))
    if others := len(result.findings[_MOST_FINDINGS:]):
        click.echo(f"... and {others:,} more, which gen lint --strict lists.")
    for outcome, names in (
        ("Approved", result.approved),
        ("Already approved", result.unchanged),
        ("Skipped as obsolete or not recommended", result.skipped),
        ("Refused", result.refused),
    ):
        if names:
            click.echo(
                f"{outcome}: {counted(len(names), 'tool')} ({listed(names[:_MOST_NAMED], len(names))})."
            )
    if result.findings:
        raise click.exceptions.Exit(1)
    if result.approved:
        click.echo(f"Commit the manifests with their pins. Next: gen catalog{out_argument(out)}", err=True)
