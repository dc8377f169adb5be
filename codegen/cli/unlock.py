"""gen unlock"""

from pathlib import Path

import click

from codegen.api.unlock import unlock
from codegen.cli.options import out_option
from codegen.common.printing import printable


@click.command()
@click.argument("trace_id")
@out_option
def command(trace_id: str, out: Path) -> None:
    """Lift the lock or the exclusion that stopped a call. TRACE_ID is in its refusal, and in gen audit."""
    stopped = unlock(trace_id, out=out)
    click.echo(printable(f"Lifted {stopped.rule}, which stopped {stopped.user}'s call of {stopped.tool_id}."))
