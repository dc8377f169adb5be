"""A question's wording, and what a person needs to know to answer it."""

from functools import cache
from typing import Any

from codegen.common.data import JsonObject, value_key
from codegen.common.errors import shown
from codegen.lint.gaps import Gap
from codegen.lint.questions import gap_id
from codegen.lint.schema_document import properties_of
from codegen.manifest.model import PARTS
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.wording import phrases
from codegen.review.fill.model import QuestionPlace
from codegen.schema.walk import NO_UNIT, meanings
from codegen.text.todo import is_open, questions, without_questions
from codegen.text.words import folded

_SCHEMA_KEYS = ("type", "format", "enum", "default", "examples", "minimum", "maximum", "pattern")


class QuestionWording:
    """Each question is asked in the language of its system."""

    def __init__(self, registry: Registry) -> None:
        self.phrases_for = cache(
            lambda system: phrases(
                registry.workspace, f"review/questions.{registry.systems[system].language}.yaml"
            )
        )

    def of(self, gap: Gap) -> str:
        say = self.phrases_for(gap.file.system)
        text: str
        if gap.kind == "success":
            text = say("success", field=gap.file.document.data["wrapper"]["code"], system=gap.file.system)
        elif gap.kind == "codes":
            text = say("codes", field=gap.field)
        elif gap.kind == "unit":
            text = say("or_no_unit", question=_todos(gap) or say("unit", field=gap.field), none=NO_UNIT)
        else:
            has_own_phrase = not gap.in_schema and gap.field in (*PARTS, "name")
            text = _todos(gap) or say(gap.field if has_own_phrase else "field", field=gap.field)
        return text


def _todos(gap: Gap) -> str:
    return " ".join(
        each if each.startswith(f"{gap.field} ") else each[:1].upper() + each[1:]
        for each in (questions(gap.value) if is_open(gap.value) else ())
    )


def context_of(gaps: list[Gap], tool: Tool) -> JsonObject:
    """`tool` is one that waits for the answer. With no gaps, as for an offer, it is all that is described."""
    manifest, gap = tool.manifest, next(iter(gaps), None)
    facts: JsonObject = {
        "tool": f"{manifest.tool_id}: {without_questions(manifest.name)}",
        "operation": manifest.http.key.strip(),
        "purpose": without_questions(manifest.description.purpose),
    }
    if gap and gap.kind == "success":
        facts = {"system": gap.file.system, "wrapper": gap.file.document.data["wrapper"]}
    elif gap and gap.in_schema:
        named = gaps if gap.kind == "unit" else [gap]  # one unit may serve fields of several names
        fields = {folded(each.field.rpartition(".")[2]): each.field for each in named}
        facts["field"] = ", ".join(fields.values())
        facts |= {key: gap.schema.get(key) for key in _SCHEMA_KEYS} | {"meanings": meanings(gap.schema)}
    elif gap:
        facts["parameters"] = [
            name for name in properties_of(manifest.parameters) if name not in manifest.hidden
        ]
        facts["side_effects"] = [without_questions(effect) for effect in manifest.side_effects]
    return {key: value for key, value in facts.items() if value not in (None, "", [], {})}


def place_of(gap: Gap) -> QuestionPlace:
    text = gap.schema.get("description") if gap.in_schema else gap.value
    known = without_questions(text) if isinstance(text, str) else ""
    return QuestionPlace(gap_id(gap), shown(gap.file.document.path), known)


def in_words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} = {in_words(each)}" for key, each in value.items())
    return ", ".join(map(in_words, value)) if isinstance(value, list | tuple) else value_key(value)
