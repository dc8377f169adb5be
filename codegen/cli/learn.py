"""gen learn"""

from pathlib import Path

import click

from codegen.api.learn import Learned, learn
from codegen.cli.options import out_argument, out_option
from codegen.cli.progress import Progress
from codegen.common.errors import shown
from codegen.common.printing import counted, printable

_MOST_LINES = 30


@click.command()
@click.argument("recordings", metavar="HAR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--system", required=True, metavar="NAME", help="The system that was recorded. It is created if need be."
)
@click.option(
    "--base-url", metavar="URL", help="The system's address in the recording, if gen picks the wrong one."
)
@click.option("--new", is_flag=True, help="Create the system even if its name is near that of another.")
@click.option("--dry-run", is_flag=True, help="Report what the recording shows, and write nothing.")
@out_option
def command(
    recordings: tuple[Path, ...], system: str, base_url: str | None, new: bool, dry_run: bool, out: Path
) -> None:
    """Learn what the spec lacks from recorded traffic.

    HAR is a file that a browser, mitmproxy or Playwright saved. What it shows goes into an overlay, from which
    the next gen manifests drafts. No recorded value is copied but short codes that recur, and their labels.
    """
    learned = learn(
        *recordings, system=system, out=out, base_url=base_url, new=new, dry_run=dry_run, progress=Progress()
    )
    report = learned.report
    left_out = {"failed": report.failed_calls, "went elsewhere": report.other_calls}
    aside = ", ".join(f"{count:,} {what}" for what, count in left_out.items() if count)
    click.echo(
        f"{counted(report.calls, 'call')} to {printable(report.origin)}{f' ({aside})' if aside else ''}: "
        f"{counted(len(report.operations), 'operation')}, {len(report.new_operations):,} new."
    )
    _print_some("new", sorted(report.new_operations, key=lambda key: key.split(" ")[::-1]))
    if report.calls_without_result:
        problem = f"{counted(report.calls_without_result, 'result')} could not be read: not saved, broken or too large."
        click.echo(f"warning: {problem} Save the HAR file with content.", err=True)
    for each in report.contradictions:
        click.echo(printable(f"  contradicts the spec: {each.subject}: {each.problem}"))
    report_overlay(learned, out, dry_run)


def report_overlay(learned: Learned, out: Path, dry_run: bool = False) -> None:
    _print_some("note", learned.report.notes)
    overlay = shown(learned.overlay)
    if not learned.is_changed:
        click.echo(f"{learned.system}: nothing new to learn.")
    elif dry_run:
        click.echo(f"Would write {overlay}.")
    else:
        created = f"Created the system {learned.system}. " if learned.is_new_system else ""
        click.echo(f"{created}Wrote {overlay}. Review it; then run gen manifests{out_argument(out)}.")


def _print_some(label: str, lines: list[str]) -> None:
    for line in lines[:_MOST_LINES]:
        click.echo(f"  {label}: {printable(line)}")
    if len(lines) > _MOST_LINES:
        click.echo(f"  {label}: and {len(lines) - _MOST_LINES:,} more")
