"""gen fill"""

import sys
from pathlib import Path

import click

from codegen.api.fill import FillResult, fill, hide_optional, interview, questions
from codegen.cli.interview import converse
from codegen.cli.options import out_argument, out_option
from codegen.cli.progress import Progress
from codegen.common.errors import InputError, shown
from codegen.common.files import decode, read_bytes, write_file
from codegen.common.printing import counted, indented_json, listed, printable
from codegen.manifest.workspace import Workspace
from codegen.yamlio import read as yaml_read

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, or Excel's old format


@click.command()
@click.argument("tools", metavar="[TOOL]...", nargs=-1)
@click.option(
    "--format", "form", type=click.Choice(["json", "xlsx"]), help="List the open questions instead."
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="With --format: the file to write.",
)
@click.option(
    "--limit", type=click.IntRange(min=1), metavar="N", help="With --format or --suggest: only the first N."
)
@click.option(
    "--answers", metavar="FILE", help="Take answers from a JSON, YAML or .xlsx file, or - for stdin."
)
@click.option(
    "--hide-optional", "hides", is_flag=True, help="Hide the optional parameters that lack a description."
)
@click.option("--suggest", is_flag=True, help="Have a language model propose answers, for you to accept.")
@click.option("--model", metavar="NAME", help="With --suggest: the model's name.")
@click.option(
    "--base-url",
    metavar="URL",
    help="With --suggest: its OpenAI-compatible address, in place of OPENAI_BASE_URL.",
)
@out_option
def command(
    tools: tuple[str, ...],
    form: str | None,
    output: Path | None,
    limit: int | None,
    answers: str | None,
    hides: bool,
    suggest: bool,
    model: str | None,
    base_url: str | None,
    out: Path,
) -> None:
    """Answer the open questions, riskiest and most shared first.

    TOOL is an id or a quoted glob; the default is all. Without a terminal, list the questions with
    --format json, fill in each "answer", and give the file back with --answers.
    """
    if sum(map(bool, (form, answers, hides, suggest))) > 1:
        raise click.UsageError(
            "--format, --answers, --hide-optional and --suggest are separate steps. Give one of them."
        )
    if limit and not (form or suggest):
        raise click.UsageError("--limit goes with --format json, --format xlsx or --suggest.")
    if (output and not form) or (form == "xlsx" and not output):
        raise click.UsageError("write the questions to a file as in: --format xlsx --output questions.xlsx.")
    if suggest != bool(model) or (base_url is not None and not suggest):
        raise click.UsageError("ask a model as in: --suggest --model NAME, with --base-url URL if need be.")
    if hides:
        _report(hide_optional(tools, out=out))
    elif model:
        _suggest(tools, model, base_url, limit, out)
    elif form == "xlsx" and output:
        _write_spreadsheet(tools, output, limit, out)
    elif form:
        listing = indented_json(questions(tools, out=out, limit=limit).to_json())
        if output:
            write_file(output, f"{listing}\n")
        else:
            click.echo(listing)
    elif answers:
        _report(_take_answers(answers, tools, out))
    else:
        session = interview(tools, out=out)
        converse(session)
        _report(session.finish())


def _take_answers(name: str, tools: tuple[str, ...], out: Path) -> FillResult:
    source, content = (
        ("stdin", sys.stdin.buffer.read()) if name == "-" else (Path(name), read_bytes(Path(name)))
    )
    if content.startswith(_WORKBOOK_STARTS) or name.lower().endswith((".xlsx", ".xlsm", ".xls", ".ods")):
        from codegen.api.spreadsheet import fill_from_spreadsheet

        return fill_from_spreadsheet(content, source, out=out, tools=tools)
    return fill(yaml_read.parse(decode(content, source), source), out=out, tools=tools)


def _write_spreadsheet(tools: tuple[str, ...], output: Path, limit: int | None, out: Path) -> None:
    from codegen.api.spreadsheet import spreadsheet
    from codegen.review.spreadsheet import holds_answers

    if output.exists() and holds_answers(Workspace(out), read_bytes(output), output):
        raise InputError(
            "holds answers that are not in the workspace yet. Give it to --answers, or name another file.",
            output,
        )
    write_file(output, spreadsheet(tools, out=out, limit=limit))
    click.echo(f"Wrote {shown(output)}. Once it is filled in: gen fill --answers FILE{out_argument(out)}")


def _suggest(tools: tuple[str, ...], model: str, base_url: str | None, limit: int | None, out: Path) -> None:
    from codegen.api.suggest import suggest

    def announce(count: int, address: str) -> None:
        click.echo(
            f"Sending {counted(count, 'question')} to {model} at {address}, with text from the spec and workspace.",
            err=True,
        )

    found = suggest(
        tools, model=model, base_url=base_url, out=out, limit=limit, announce=announce, progress=Progress()
    )
    click.echo(
        f"{len(found.proposals):,} suggested, {found.unknown:,} not known to the model, {found.unusable:,} unusable."
    )
    if found.proposals:
        click.echo(
            f"They are model-written, and none counts until you accept it in gen fill{out_argument(out)}."
        )


def _report(filled: FillResult) -> None:
    for problem in filled.unreadable:
        click.echo(f"warning: not asked: {printable(problem)}", err=True)
    for name in filled.already_answered:
        click.echo(f"warning: {printable(name)} is no longer open, and was left as it is.", err=True)
    following = "gen fill asks them" if filled.remaining else "next, gen approve TOOL"
    scope = f" for {listed(filled.tools[:3], len(filled.tools))}" if filled.tools else ""
    click.echo(
        f"{len(filled.answered):,} answered, {counted(filled.remaining, 'question')} open{scope}: {following}."
    )
    if filled.offers:
        click.echo(f"gen fill also offers {counted(filled.offers, 'optional improvement')}.")
    if filled.to_approve_again:
        names = listed(filled.to_approve_again[:10], len(filled.to_approve_again))
        click.echo(f"These differ from their pins, and need gen approve again: {names}.")
