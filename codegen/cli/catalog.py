"""gen catalog"""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from codegen.api.catalog import Release, catalog
from codegen.catalog.entries import DEFAULT_BUDGET
from codegen.catalog.folder import file_name
from codegen.catalog.formats.providers import FORMATS
from codegen.catalog.release import MODES
from codegen.catalog.tokens import estimate_tokens
from codegen.cli.options import drafts_option, out_option
from codegen.common.errors import shown
from codegen.common.printing import counted, printable
from codegen.manifest.model import RISKS

_HEAVIEST = 5
_FINDINGS_SHOWN = 20


@click.command()
@click.option(
    "--format",
    "formats",
    type=click.Choice(FORMATS),
    multiple=True,
    help="Repeat for several.  [default: all]",
)
@drafts_option
@click.option("--stdout", is_flag=True, help="Print one format and write nothing.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if the catalog folder is stale.")
@click.option("--system", "systems", multiple=True, metavar="NAME", help="Only this system's tools.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only tools with this tag.")
@click.option("--role", "roles", multiple=True, metavar="ROLE", help="Only tools that this role may use.")
@click.option(
    "--max-risk",
    type=click.Choice(RISKS, case_sensitive=False),
    default="critical",
    help="The highest risk to include.",
)
@click.option(
    "--mode",
    type=click.Choice(MODES),
    default="all",
    show_default=True,
    help="meta: only the gateway's search, describe and execute tools. deferred: the provider's own tool search.",
)
@click.option("--strict", is_flag=True, help="OpenAI strict mode, for each tool that it can express.")
@click.option("--builtins", is_flag=True, help="Add the gateway's describe and load_more tools.")
@click.option(
    "--budget",
    type=click.IntRange(min=0),
    default=DEFAULT_BUDGET,
    show_default=True,
    metavar="BYTES",
    help="The size of one tool's input schema, past which it is folded.",
)
@click.option(
    "--language", type=click.Choice(["en", "zh"]), help="Of the fixed words.  [default: each system's]"
)
@click.option("--version", metavar="TEXT", help="A name for this release.")
@out_option
def command(out: Path, stdout: bool, check: bool, formats: tuple[str, ...], **options: Any) -> None:
    """Render the model's tool catalog from the ready manifests."""
    if stdout and (check or len(set(formats)) != 1):
        raise click.UsageError("--stdout prints one format: give one --format, and no --check.")
    release = catalog(out=out, formats=formats, check=check, write=not stdout, **options)
    _tell(_count(release))
    for finding in release.findings[:_FINDINGS_SHOWN]:
        _tell(printable(str(finding)))
    if len(release.findings) > _FINDINGS_SHOWN:
        _tell(f"... and {len(release.findings) - _FINDINGS_SHOWN} more, which gen lint lists.")
    if release.refusal:
        _tell(f"error: nothing was written: {release.refusal}")
        raise click.exceptions.Exit(1)
    for reason in release.skipped.values():
        _tell(f"warning: skipped: {reason}")
    for reason, count in Counter(release.not_strict.values()).most_common():
        example = next(name for name, why in release.not_strict.items() if why == reason)
        _tell(f"warning: {count} not strict, such as {example}: {reason}.")
    if check:
        _report_check(release, out / "catalog")
    elif stdout:
        click.echo(release.files[formats[0]], nl=False)
        _tell(_sizes(release, None))
    else:
        click.echo(_sizes(release, out / "catalog"))
        if release.untouched and release.stale:
            _tell(
                f"warning: left as they were: {', '.join(release.untouched)}. Without --format, all are renewed."
            )


def _tell(text: str) -> None:
    click.echo(text, err=True)


def _count(release: Release) -> str:
    counts = f"{counted(len(release.tool_ids), 'tool')}; {sum(release.left_out.values()):,} left out"
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in release.left_out.items())
    return f"{counts}: {reasons}." if reasons else f"{counts}."


def _sizes(release: Release, folder: Path | None) -> str:
    names = {name: shown(folder / file_name(name)) if folder else name for name in release.files}
    width = max(map(len, names.values()))
    lines = [
        f"{names[name]:<{width}}  about {estimate_tokens(content):,} tokens"
        for name, content in release.files.items()
    ]
    entries = release.entries
    heaviest = sorted(entries, key=lambda entry: -entry.tokens)[:_HEAVIEST]
    lines.append(
        "Heaviest tools, in estimated tokens: "
        + ", ".join(f"{each.name} {each.tokens:,}" for each in heaviest)
    )
    if folded := sum(entry.folded for entry in entries):
        lines.append(f"Folded to fit the budget: {folded}. gateway_describe was added to show the rest.")
    return "\n".join([*lines, f"Digest: {release.digest}"])


def _report_check(release: Release, folder: Path) -> None:
    for name, state in release.stale.items():
        click.echo(f"{shown(folder / name)}: {state}")
    if release.stale:
        _tell("error: the catalog is stale. Run gen catalog with the same options, without --check.")
        raise click.exceptions.Exit(1)
    click.echo(f"The catalog is up to date ({release.digest}).")
