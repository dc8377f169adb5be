"""`gen fill --suggest`: a language model's answers, kept as proposals."""

from collections.abc import Callable, Sequence
from pathlib import Path

from codegen.manifest.wording import phrases
from codegen.manifest.workspace import Workspace
from codegen.review.fill.questionnaire import Questionnaire
from codegen.review.suggest import LanguageModel, Suggestions, ask_model, worth_asking


def suggest(
    tools: Sequence[str] = (),
    *,
    model: str,
    base_url: str | None = None,
    out: Path | str = "out",
    limit: int | None = None,
    announce: Callable[[int, str], None] = lambda count, address: None,
    progress: Callable[[str], None] = lambda stage: None,
) -> Suggestions:
    """Ask about the open questions that have no proposal yet, and keep the answers in suggestions.yaml.

    `announce` is given the number of questions and the address before anything is sent.
    """
    workspace = Workspace(Path(out))
    form = Questionnaire.read(workspace, tools)
    client = LanguageModel(model, base_url, phrases(workspace, "suggest/prompt.yaml"))
    asked = worth_asking(form)[:limit]
    announce(len(asked), client.address)
    return ask_model(client, form, asked, progress, prune=not tools)
