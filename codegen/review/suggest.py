"""Asking a language model at an OpenAI-compatible address for answers, which a person may then accept."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from codegen.common.data import JsonObject, as_map
from codegen.common.errors import InputError
from codegen.common.printing import printable
from codegen.lint.gaps import Gap
from codegen.lint.questions import GapGroup
from codegen.manifest.proposals import Proposal, read_suggestions, write_suggestions
from codegen.manifest.wording import Say
from codegen.review.fill.answers import checked
from codegen.review.fill.model import Question
from codegen.review.fill.questionnaire import Questionnaire

_NOT_ASKED = ("risk", "success")
"""A person decides a risk, and only the running system knows its success code."""

_TIMEOUT_SECONDS = 120
_MOST_TOKENS = 2000
"""A reasoning model counts its thinking too."""
_MOST_PLACES = 5
_LONGEST_ERROR = 300


@dataclass
class Suggestions:
    proposals: dict[str, Proposal] = field(default_factory=dict)
    """By question id."""
    unknown: int = 0
    """How often the model said that it does not know."""
    unusable: int = 0
    """How many of its replies would not pass as an answer."""


class _UnusableReplyError(Exception):
    """The model's reply would not pass as an answer."""


def worth_asking(form: Questionnaire) -> list[GapGroup]:
    return [each for each in form.questions if each.kind not in _NOT_ASKED and not form.proposal(each)]


def ask_model(
    model: "LanguageModel",
    form: Questionnaire,
    questions: list[GapGroup],
    progress: Callable[[str], None],
    prune: bool,
) -> Suggestions:
    """Keeps the answers in suggestions.yaml. `prune` drops earlier ones whose question is not in the form."""
    found, workspace = Suggestions(), form.scope.registry.workspace
    try:
        for number, question in enumerate(questions, 1):
            progress(f"question {number:,} of {len(questions):,}")
            try:
                value = model.answer(form.view(question), question.gaps[0])
            except _UnusableReplyError:
                found.unusable += 1
                continue
            if value is None:
                found.unknown += 1
            else:
                reason = f"Written by {model.name}."
                found.proposals[question.id] = Proposal(value=value, source="model", reason=reason)
    finally:  # what has been paid for outlasts an error or Ctrl-C
        if found.proposals:
            with workspace.locked():
                earlier = read_suggestions(workspace.root)
                kept = {key: each for key, each in earlier.items() if not prune or form.find(key)}
                write_suggestions(workspace.root, kept | found.proposals)
    return found


class LanguageModel:
    def __init__(self, name: str, base_url: str | None, say: Say) -> None:
        """`say` gives the texts of templates/suggest/prompt.yaml."""
        try:
            import openai
        except ModuleNotFoundError:
            raise InputError(
                '--suggest needs the openai package. Install it with: pip install "manifestgen[suggest]"'
            ) from None
        base_url = os.environ.get("OPENAI_BASE_URL") if base_url is None else base_url
        key = os.environ.get("OPENAI_API_KEY")
        # An empty address, as from a variable that is not set, must not fall back to a public service.
        if base_url is not None and not base_url.lower().startswith(("http://", "https://")):
            raise InputError(
                f"the model's address can't be {base_url!r}. Write it whole: http://127.0.0.1:8080/v1."
            )
        if not (base_url or key):
            raise InputError(
                "give the model's address with --base-url or OPENAI_BASE_URL, or set OPENAI_API_KEY."
            )
        self.name, self._say = name, say
        self._client = openai.OpenAI(base_url=base_url, api_key=key or "none", timeout=_TIMEOUT_SECONDS)
        self._takes_schemas = True

    @property
    def address(self) -> str:
        """Without any password or key."""
        parts = urlsplit(str(self._client.base_url))
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}".rstrip("/")

    def answer(self, question: Question, gap: Gap) -> Any:
        """Text, or a map from code to meaning. None if the model does not know."""
        text = self._complete(question)
        try:
            # The JSON may stand in a code fence.
            answer = json.loads(text[text.index("{") : text.rindex("}") + 1])["answer"]
            if question.codes and isinstance(answer, dict):
                answer = {code: answer[code] for code in question.codes if not _is_unknown(answer.get(code))}
            return None if _is_unknown(answer) else checked(gap, answer)
        except (ValueError, KeyError, RecursionError, InputError):
            raise _UnusableReplyError from None

    def _complete(self, question: Question) -> str:
        import openai

        form = question.kind if question.kind in ("codes", "unit", "id_field") else "text"
        schema = {"name": "answer", "strict": True, "schema": _reply_schema(question)}
        shaped: Any = {"type": "json_schema", "json_schema": schema} if self._takes_schemas else openai.omit
        try:
            reply = self._client.chat.completions.create(
                model=self.name,
                messages=[
                    {"role": "system", "content": self._say("task") + self._say(form)},
                    {"role": "user", "content": json.dumps(_evidence(question), ensure_ascii=False)},
                ],
                response_format=shaped,
                max_completion_tokens=_MOST_TOKENS,
            )
            return reply.choices[0].message.content or ""
        except openai.APIStatusError as error:
            if self._takes_schemas and error.status_code in (400, 422):  # some servers take no schema
                self._takes_schemas = False
                return self._complete(question)
            said = printable(str(as_map(error.body).get("message", error.message)))[:_LONGEST_ERROR]
            cure = (
                "Check OPENAI_API_KEY."
                if error.status_code in (401, 403)
                else "Check the address and --model."
            )
            raise InputError(f"{self.address} answered HTTP {error.status_code}: {said} {cure}") from None
        except openai.APIConnectionError:
            raise InputError(
                f"{self.address} did not answer. Check the address, and that the server runs."
            ) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise InputError(
                f"{self.address} is no OpenAI-compatible API. Its address often ends in /v1."
            ) from None


def _evidence(question: Question) -> JsonObject:
    known = list(dict.fromkeys(place.known for place in question.places if place.known))[:_MOST_PLACES]
    given = {
        "question": question.text,
        "codes": question.codes,
        "context": question.context,
        "already_known": known,
    }
    return {key: value for key, value in given.items() if value}


def _reply_schema(question: Question) -> JsonObject:
    def record(properties: JsonObject) -> JsonObject:
        return {
            "type": "object",
            "properties": properties,
            "required": [*properties],
            "additionalProperties": False,
        }

    text = {"type": ["string", "null"]}
    return record({"answer": record(dict.fromkeys(question.codes, text)) if question.codes else text})


def _is_unknown(answer: Any) -> bool:
    words = answer.strip(" .。").lower().replace("’", "'") if isinstance(answer, str) else answer
    return words in (None, {}, "", "null", "unknown", "i don't know", "i do not know", "不知道", "未知")
