"""gen probe"""

import logging
import sys
from collections import Counter
from pathlib import Path

import click

from codegen.api.probe import ProbeLimits, ProbePlan, ProbeReport, ToolVerdict, probe
from codegen.cli.learn import report_overlay
from codegen.cli.options import format_option, out_option
from codegen.cli.progress import Progress
from codegen.common.errors import InputError
from codegen.common.printing import counted, indented_json, printable, table

_DEFAULTS = ProbeLimits()
_ORDER = ("working", "not reached", "failing")


def _pairs(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := next((each for each in given if "=" not in each), None):
        raise click.BadParameter(f"write it as {option.metavar}, not {wrong}.")
    return dict(each.split("=", 1) for each in given)


@click.command()
@click.argument("tools", metavar="[TOOL]...", nargs=-1)
@click.option("--system", metavar="NAME", help="Only this system's tools.")
@click.option("--base-url", metavar="URL", help="Replaces the system's whole base URL.")
@click.option(
    "--value",
    "values",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="Send this for every parameter of that name.",
)
@click.option(
    "--caller",
    multiple=True,
    metavar="FACT=VALUE",
    callback=_pairs,
    help="For hidden parameters, such as tenant=acme.",
)
@click.option(
    "--rate",
    type=click.FloatRange(min=0.01),
    default=_DEFAULTS.calls_per_second,
    show_default=True,
    metavar="N",
    help="Calls a second, at most.",
)
@click.option(
    "--max-calls",
    type=click.IntRange(min=1),
    default=_DEFAULTS.max_calls,
    show_default=True,
    metavar="N",
    help="Calls to one system, at most.",
)
@click.option("--dry-run", is_flag=True, help="Show the plan and send nothing.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a tool fails or none works.")
@click.option("--yes", "-y", is_flag=True, help="Don't ask before calling.")
@format_option("text", "json")
@out_option
def command(
    tools: tuple[str, ...],
    system: str | None,
    base_url: str | None,
    values: dict[str, str],
    caller: dict[str, str],
    rate: float,
    max_calls: int,
    dry_run: bool,
    check: bool,
    yes: bool,
    form: str,
    out: Path,
) -> None:
    """Call the low-risk tools, say which work, and learn from the results as gen learn does.

    TOOL is an id or a quoted glob; the default is all. Lists are called first, and the ids in them go into the
    next calls. No write is ever sent, nor a tool whose risk is in question. It uses your own credentials.
    """
    logging.disable(logging.WARNING)  # each failure is reported with its tool
    limits = ProbeLimits(rate, max_calls)

    def confirm(plan: ProbePlan) -> bool:
        if dry_run:
            _print_plan(plan)
        elif not plan.tools:
            example = f" {plan.not_sent[0].tool_id}: {plan.not_sent[0].cause}." if plan.not_sent else ""
            raise InputError(f"there is no tool that may be probed.{example}")
        if plan.unset:
            click.echo(f"warning: not set, so not sent: {', '.join(plan.unset)}", err=True)
        if plan.unused_values:
            names = printable(", ".join(plan.unused_values))
            click.echo(f"warning: --value is not used, since no tool has such a parameter: {names}", err=True)
        what = f"{counted(len(plan.tools), 'tool')} at {printable(', '.join(plan.addresses))}"
        pace = f"at most {counted(limits.max_calls, 'call')}, {limits.calls_per_second:g} a second"
        if dry_run or yes:
            click.echo(f"{'Would call' if dry_run else 'Calling'} {what} ({pace}).", err=not dry_run)
            return not dry_run
        click.echo(f"Call {what} ({pace})? [y/N] ", err=True, nl=False)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("nothing was sent. Give --yes to call without being asked.")
        return True

    report = probe(
        tools,
        confirm=confirm,
        out=out,
        system=system,
        base_url=base_url,
        values=values,
        caller=caller,
        limits=limits,
        learn=not check,
        progress=Progress(),
    )
    if report is None:
        return
    if form == "json":
        click.echo(
            indented_json({"calls": report.calls, "stopped": report.stopped, "tools": report.verdicts})
        )
    else:
        _print_report(report, out)
    verdicts = {each.verdict for each in report.verdicts}
    raise click.exceptions.Exit(check and ("failing" in verdicts or "working" not in verdicts))


def _print_plan(plan: ProbePlan) -> None:
    rows = []
    for tool in plan.tools:
        needed = ", ".join(tool.visible_parameters.get("required", ()))
        rows.append(("call", tool.id, tool.manifest.http.key + (f"  (needs {needed})" if needed else "")))
    if rows := [*rows, *(("not sent", each.tool_id, each.cause) for each in plan.not_sent)]:
        click.echo(table(rows))


def _print_report(report: ProbeReport, out: Path) -> None:
    rows = [
        (verdict, each.tool_id, _place(each) + each.cause)
        for verdict in _ORDER
        for each in report.verdicts
        if each.verdict == verdict
    ]
    click.echo(table(rows))
    counts: Counter[str] = Counter(each.verdict for each in report.verdicts)
    summary = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in (*_ORDER, "not sent"))
    click.echo(f"{summary}; {counted(report.calls, 'call')}.")
    if report.stopped:
        click.echo(f"warning: stopped early: {report.stopped}.", err=True)
    for learned in report.learned:
        report_overlay(learned, out)


def _place(verdict: ToolVerdict) -> str:
    return f"{verdict.file}{f':{verdict.line}' * bool(verdict.line)}: " if verdict.file else ""
