"""gen manifests"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from codegen.api.manifests import manifests
from codegen.api.sources import Filter, Settings
from codegen.cli.options import out_argument, out_option
from codegen.cli.progress import Progress
from codegen.common.errors import shown
from codegen.common.printing import counted, listed
from codegen.generate.model import Generation, SystemResult
from codegen.manifest.model import Language
from codegen.manifest.workspace import Workspace

_MOST_TOOLS_COUNTED = 100
"""Counting questions means reading the files back, which would slow a large run by a third."""
_MOST_LINES = 20
_OUTCOMES = {
    "added": "added",
    "obsolete": "made obsolete",
    "pruned": "pruned",
    "unchanged": "unchanged",
    "unreadable": "unreadable",
    "updated": "updated",
}
_FILTERS = {"tags": "tag", "paths": "path", "methods": "method", "operations": "operation"}


def _selection_options(command: Callable[..., None]) -> Callable[..., None]:
    for prefix, verb in (("exclude-", "Leave out"), ("", "Take only")):
        for option in reversed(_FILTERS.values()):
            subject = "operation id" if option == "operation" else option
            help_text = f"{verb} operations with this {subject}."
            command = click.option(f"--{prefix}{option}", multiple=True, metavar="GLOB", help=help_text)(
                command
            )
    return command


@click.command("manifests")
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option("--system", metavar="NAME", help="The system's name. Default: from the file name or the title.")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if a run would change something.")
@click.option(
    "--add", multiple=True, metavar="TOOL", help="Select this too: a tool id, an operation id or a glob."
)
@click.option("--remove", multiple=True, metavar="TOOL", help="Select this no longer, and keep the rest.")
@_selection_options
@click.option("--all", "select_all", is_flag=True, help="Forget the remembered selection.")
@click.option("--yes", is_flag=True, help="Let the selection take approved tools out of service.")
@click.option("--overlay", multiple=True, metavar="FILE", help="An OpenAPI Overlay that corrects the spec.")
@click.option("--allow-ref", multiple=True, metavar="FOLDER|HOST", help="Let references read from there too.")
@click.option("--language", type=click.Choice(["en", "zh"]), help="Of the drafts. Default: the spec's.")
@click.option("--owner", metavar="TEAM", help="Who answers for the system's tools.")
@click.option("--prune", is_flag=True, help="Delete obsolete manifests, their pins and unused schemas.")
@click.option("--restore", is_flag=True, help="Draft deleted manifests again.")
@click.option("--verbose", "-v", is_flag=True, help="Show every warning and changed file.")
@out_option
def command(
    specs: tuple[str, ...],
    add: tuple[str, ...],
    remove: tuple[str, ...],
    select_all: bool,
    overlay: tuple[str, ...],
    allow_ref: tuple[str, ...],
    language: Language | None,
    owner: str | None,
    verbose: bool,
    **options: Any,
) -> None:
    """Draft one manifest for each operation, or bring the manifests up to date.

    SPEC is a file, a URL, or - for stdin. With none, every known system is updated. What people wrote
    stays. The selection and the other settings are remembered in the system's file.
    """
    include, exclude = (
        Filter(**{kind: list(options.pop(f"{prefix}{option}")) for kind, option in _FILTERS.items()})
        for prefix in ("", "exclude_")
    )
    settings = Settings(include, exclude, select_all, overlay, allow_ref, language, owner, add, remove)
    generation = manifests(*specs, settings=settings, progress=Progress(), **options)
    report(generation, options["out"], check=options["check"], verbose=verbose)


def report(generation: Generation, out: Path, *, check: bool = False, verbose: bool = False) -> None:
    """Print what a run did, and exit 1 if it met a broken file or if a check failed."""
    errors = [each for each in generation.findings if each.severity == "error"]
    _show_some([str(each) for each in generation.findings if each.severity != "error"], verbose, err=True)
    for error in errors:
        click.echo(f"{error} The file is left as it is.", err=True)
    if check:
        _show_some([f"would change {shown(path)}" for path in generation.changes], verbose)
        click.echo("Out of date. Run gen manifests." if generation.changes else "Up to date.")
    else:
        for system in generation.systems:
            click.echo(_summary(system, out))
        click.echo(f"Next: {_next_step(generation, out)}")
    if errors or (check and generation.changes):
        raise click.exceptions.Exit(1)


def _show_some(lines: list[str], verbose: bool, err: bool = False) -> None:
    if not verbose and len(lines) > _MOST_LINES:
        lines = [*lines[:_MOST_LINES], f"... and {len(lines) - _MOST_LINES} more; --verbose shows all."]
    for line in lines:
        click.echo(line, err=err)


def _summary(system: SystemResult, out: Path) -> str:
    counts = system.counts
    outcomes = ", ".join(
        f"{count} {words}" for name, words in _OUTCOMES.items() if (count := getattr(counts, name))
    )
    left_out = f"; {len(system.coverage.unselected)} not selected" if system.coverage.unselected else ""
    risks = ", ".join(f"{count} {risk}" for risk, count in system.risks.items())
    warnings = sum(each.severity == "warning" for each in system.findings)
    lines = [
        f"{system.name}: {shown(out / 'manifests' / system.name)} ({outcomes or 'no operations'}{left_out})",
        f"  tools: {sum(system.risks.values())} ({risks})",
        f"  conflicts: {counts.conflicts}, warnings: {warnings}",
    ]
    if system.withdrawn:
        lines.append(f"  out of service: {listed(system.withdrawn[:_MOST_LINES], len(system.withdrawn))}")
    return "\n".join(lines)


def _next_step(generation: Generation, out: Path) -> str:
    where = out_argument(out)
    if any(each.severity == "error" for each in generation.findings):
        return f"mend the files named above, then run gen manifests{where} again."
    if any(system.counts.conflicts for system in generation.systems):
        return f"gen resolve{where} shows the fields that both you and the spec changed."
    count = None
    if sum(sum(system.risks.values()) for system in generation.systems) <= _MOST_TOOLS_COUNTED:
        from codegen.lint.questions import count_questions

        count = count_questions(Workspace(out), _MOST_TOOLS_COUNTED)
    if count == 0:
        return f"gen lint{where}"
    return (
        f"gen fill{where} asks {counted(count, 'open question') if count else 'the open questions'}.\n"
        f"      gen catalog --drafts{where} renders the tools as they are."
    )
