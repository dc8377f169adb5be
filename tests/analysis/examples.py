"""The notation of the rule tables' examples: `METHOD /path [parts]; [neighbours] => expected`.

Parts: an operation id, a "summary", about:"a description", status:201, scope:name, tag:name,
takes:name,flag=boolean,choice=a|b,part.field and returns:a,b (a record) or returns:[a,b] (a list of them).
Expected: a tool id, a risk level, `?` (a question is asked), `auto` or `asks` (whether it waits for a person),
`fits` or `misfit` (whether its texts are about it), the effect (`read`, `write`, `delete`), and `action` or `resource`
(the fact is certain). A `?` after one of the last three means that it is only a guess.
"""

import re

from codegen.draft.ids import choose_ids
from codegen.draft.risk.judge import RiskJudge
from codegen.draft.vocabulary import Vocabulary
from codegen.spec.model import Body, Operation, Parameter, Response, Spec
from codegen.text.todo import is_open

VOCABULARY = Vocabulary()
_PART = re.compile(r'(?:([a-z]+):)?(?:"([^"]*)"|(\S+))')


def _schema(kind):
    if "|" in kind:
        return {"type": "string", "enum": kind.split("|")}
    return {"type": "string", "format": kind} if kind == "binary" else {"type": kind or "string"}


def _fields(text):
    fields = {}
    for name, _, kind in (each.partition("=") for each in text.strip("[]").split(",") if each):
        part, dot, inner = name.partition(".")
        if dot:
            fields.setdefault(part, {"type": "object", "properties": {}})["properties"][inner] = _schema(kind)
        else:
            fields[name] = _schema(kind)
    return fields


def operation(text):
    method, path, rest = [*text.split(maxsplit=2), ""][:3]
    parts = {
        key or ("summary" if quoted else "id"): quoted or bare for key, quoted, bare in _PART.findall(rest)
    }
    takes = _fields(parts.get("takes", ""))
    in_path = {name: takes.pop(name, _schema("")) for name in re.findall(r"\{(\w+)\}", path)}
    parameters = [Parameter(name, "path", True, schema, "simple", False) for name, schema in in_path.items()]
    if method in ("GET", "DELETE"):
        parameters += [Parameter(name, "query", False, takes.pop(name), "form", True) for name in [*takes]]
    result = {"type": "object", "properties": _fields(parts["returns"])} if "returns" in parts else None
    if parts.get("returns", "").startswith("["):
        result = {"type": "array", "items": result}
    return Operation(
        method,
        path,
        parts.get("id"),
        parts.get("summary", ""),
        parts.get("about", ""),
        tags=(parts["tag"],) if "tag" in parts else (),
        parameters=tuple(parameters),
        body=Body("application/json", True, {"type": "object", "properties": takes}) if takes else None,
        response=Response(parts.get("status", "200"), "", "application/json", result),
        security=({"oauth": (parts["scope"],)},) if "scope" in parts else (),
    )


def spec_of(text):
    return Spec("", "", None, {}, tuple(map(operation, text.split(";"))), (), {})


def drafted(text, language="en"):
    """The first operation's facts, tool id and assessment."""
    spec = spec_of(text)
    facts = VOCABULARY.facts(spec)[spec.operations[0].key]
    tool_id = choose_ids(spec, "shop", VOCABULARY, {}, ())[facts.operation.key]
    return facts, tool_id, RiskJudge(spec, language, VOCABULARY).assess(facts, "thing")


def unmet(example):
    """What is drafted instead, or nothing if the example gets all that it expects."""
    text, _, expected = example.partition(" => ")
    facts, tool_id, risk = drafted(text)
    fit = "fits" if facts.summary_fits and facts.description_fits else "misfit"
    found = [
        tool_id,
        risk.risk_level,
        fit,
        facts.effect.value + "?" * (not facts.effect.certain),
        "action" + "?" * (not facts.action.certain),
        "resource" + "?" * (not facts.resource.certain),
        "auto" if risk.auto_execute else "asks",
        *["?"] * is_open(risk.risk_reason),
    ]
    return [] if set(expected.split()) <= set(found) else found
