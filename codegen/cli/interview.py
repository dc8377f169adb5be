"""gen fill at a terminal: one question at a time."""

from contextlib import suppress

import click

from codegen.common.errors import InputError
from codegen.common.printing import counted, listed, printable
from codegen.manifest.model import RISKS, InjectedValue
from codegen.review.editing import NOT_UTF8
from codegen.review.fill.interview import Interview
from codegen.review.fill.model import Answer, Question
from codegen.review.fill.views import in_words
from codegen.yamlio import read as yaml_read

_HELP = """Type the answer, or:
  Enter                  skip it
  /accept                take the proposed answer
  /accept tool           ... and those to all other questions of this tool
  /hide                  hide this parameter or result field from the model
  /hide value VALUE      ... and always send VALUE
  /hide caller FACT      ... and send a fact about the caller: user, department, or a claim such as tenant
  /split                 answer each of its places separately
  /quit                  leave; every answer so far is saved"""
_COMMANDS = ("/accept", "/hide", "/split", "/quit", "/help")
_SPELT_OUT = {"hide": "/hide", "hide this from the model": "/hide", "?": "/help"}
_PROPOSERS = {
    "draft": "Proposed from the spec",
    "traffic": "Proposed from observed calls",
    "model": "Written by a model",
}
_MOST_PLACES = 6
_LEVELS = click.Choice(RISKS, case_sensitive=False)


def converse(session: Interview) -> None:
    """Until the questions run out, or the person leaves."""
    with suppress(ImportError):  # Windows has none, and its console edits lines itself
        import readline  # noqa: F401  (gives prompts arrow keys, history and lines of any length)
    if session:
        click.echo(_HELP)
    while session:
        question = session.current
        _show(question, len(session) - session.offers_left, session.offers_left)
        try:
            _ask(session, question)
        except InputError as error:
            click.echo(f"Not saved: {printable(str(error))}")
        except click.Abort:  # Ctrl-C, the end of input, or /quit
            click.echo()
            return
        except UnicodeDecodeError:
            raise InputError(NOT_UTF8) from None


def _show(question: Question, left: int, offers: int) -> None:
    facts = {"risk": question.tool_risk, **question.context}
    if question.tool_count > 1:
        facts["serves"] = listed(question.tools, question.tool_count)
    lines = [(name, in_words(value)) for name, value in facts.items()]
    places = question.places
    for place in places[:_MOST_PLACES]:
        lines.append(("in", place.id + (f" ({place.known})" if place.known else "")))
    if len(places) > _MOST_PLACES:
        lines.append(("in", counted(len(places) - _MOST_PLACES, "more place")))
    click.secho(
        f"\n--- {counted(left, 'question') if left else counted(offers, 'optional improvement')} left",
        dim=True,
    )
    for name, value in lines:
        click.echo(f"  {name:<13}{printable(value)}")
    click.secho(printable(question.text), bold=True)
    if proposal := question.proposal:
        reason = f" ({proposal.reason})" if proposal.reason else ""
        click.echo(printable(f"{_PROPOSERS[proposal.source]}: {in_words(proposal.value)}{reason}"))
        click.echo("Type /accept to take it.")


def _ask(session: Interview, question: Question) -> None:
    """Codes are asked one by one, and the ones answered before leaving are saved too."""
    typed: dict[str, str] = {}
    command = ""
    try:
        for code in question.codes or [""]:
            line = click.prompt(
                printable(f"{code} =" if code else ">"), "", show_default=False, prompt_suffix=" "
            )
            line = _SPELT_OUT.get(line.strip().lower(), line.strip())
            if line.partition(" ")[0] in _COMMANDS:
                command = line
                break
            typed[code] = line
    except click.Abort:
        command = "/quit"
    if any(typed.values()) and command in ("", "/quit"):
        level = (
            click.prompt("Risk level", question.tool_risk, type=_LEVELS) if question.kind == "risk" else None
        )
        session.answer(Answer(answer=typed if question.codes else typed[""], risk_level=level))
    elif not command:
        session.skip()
    if command:
        _run_command(session, question, command)


def _run_command(session: Interview, question: Question, command: str) -> None:
    match command.split(maxsplit=2):
        case ["/quit"]:
            raise click.Abort
        case ["/accept"]:
            session.answer(Answer(accept=True))
        case ["/accept", "tool"]:
            session.accept_for_tool()
        case ["/split"]:
            session.split()
        case ["/hide"]:
            session.answer(Answer(hide=True))
        case ["/hide", "caller", fact]:
            session.answer(Answer(hide=InjectedValue(caller=fact)))
        case ["/hide", "value", value]:
            is_text = "string" in question.context.get("type", ())
            session.answer(
                Answer(hide=InjectedValue(value=value if is_text else yaml_read.parse(value, "the value")))
            )
        case _:
            click.echo(_HELP)
