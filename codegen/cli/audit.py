"""gen audit"""

import re
import sys
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import click
import msgspec

from codegen.api.audit import audit_records, rank_failures
from codegen.cli.options import format_option, out_option
from codegen.common.printing import printable, table
from codegen.gateway.audit.ranking import Failure
from codegen.gateway.audit.records import AuditFilter, AuditRecord, timestamp

_ROWS = 50
_FAILURES_BELOW_CALLS = 5
_AGO = re.compile(r"(\d{1,5})([smhdw])")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def _parse_time(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if ago := _AGO.fullmatch(text.lower()):
        return time.time() - int(ago[1]) * _SECONDS[ago[2]]
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise click.BadParameter("write 30m, 12h or 7d, or a time such as 2026-03-01T09:00.") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


@click.command()
@click.option("--trace", metavar="ID", help="A trace_id.")
@click.option("--user", metavar="NAME")
@click.option("--tool", metavar="TOOL", help="An id, in which * is any text.")
@click.option("--code", metavar="CODE", help="An envelope's code, such as PERMISSION_DENIED.")
@click.option(
    "--since", metavar="TIME", callback=_parse_time, help="30m, 12h, 7d ago, or an ISO date or time (UTC)."
)
@click.option("--until", metavar="TIME", callback=_parse_time)
@click.option(
    "--failures", is_flag=True, help="Rank the week's failures, with the manifest lines to improve."
)
@click.option(
    "--limit", type=click.IntRange(1, 10**12), help=f"At most so many. [default: {_ROWS}; all for json]"
)
@format_option("text", "json")
@out_option
def command(
    trace: str | None,
    user: str | None,
    tool: str | None,
    code: str | None,
    since: float | None,
    until: float | None,
    failures: bool,
    limit: int | None,
    form: str,
    out: Path,
) -> None:
    """Look up calls, newest first, or rank failures to show which descriptions to fix."""
    wanted = AuditFilter(trace_id=trace, user=user, tool=tool, code=code, since=since, until=until)
    if form == "json":
        _export(islice(rank_failures(wanted, out=out) if failures else audit_records(wanted, out=out), limit))
    elif failures:
        click.echo(
            "\n".join(map(_advice, rank_failures(wanted, out=out)[: limit or _ROWS])) or "No failures."
        )
    else:
        entries = list(islice(audit_records(wanted, out=out), limit or _ROWS))
        click.echo(_table(entries) if entries else "No calls.")
        if trace:
            click.echo("".join(map(_details, entries)), nl=False)
        elif (
            entries and wanted == AuditFilter() and (worst := rank_failures(out=out)[:_FAILURES_BELOW_CALLS])
        ):
            click.echo("\nThe week's most frequent failures (--failures lists more):")
            click.echo("\n".join(map(_advice, worst)))


def _export(items: Iterable[object]) -> None:
    """One JSON list, an item to a line, written as it is read."""
    lead = "["
    for item in items:
        sys.stdout.write(f"{lead}\n{msgspec.json.encode(item).decode()}")
        lead = ","
    click.echo("[]" if lead == "[" else "\n]")


def _table(entries: list[AuditRecord]) -> str:
    rows = [["TIME", "TRACE", "USER", "APPLICATION", "TOOL", "CODE", "RULE", "APPROVED BY"]]
    for each in entries:
        cells = (
            each.trace_id,
            each.user,
            each.application,
            each.tool_id,
            each.code,
            each.rule,
            each.approved_by,
        )
        rows.append([timestamp(each.time.timestamp()), *(cell or "" for cell in cells)])
    return table(rows)


def _details(entry: AuditRecord) -> str:
    arguments = msgspec.json.encode(entry.arguments).decode()
    lines = ["", f"{entry.tool_id} {arguments}", f"  {entry.code} {entry.message or entry.excerpt}"]
    return "".join(f"{printable(line)}\n" for line in lines)


def _advice(failure: Failure) -> str:
    subject = " ".join(filter(None, (failure.tool_id, failure.parameter)))
    place = f"{failure.file}:{failure.line}: " if failure.file else ""
    lines = [
        f"{failure.count:>5}  {subject}  {failure.code}: {failure.example}",
        f"       {place}{failure.advice}",
    ]
    return "\n".join(map(printable, lines))
