"""What search knows of one tool: its words by field, what it acts on, and the ids that it needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from codegen.common.data import Schema
from codegen.common.routes import PLACEHOLDER
from codegen.manifest.tool import Tool
from codegen.schema.walk import SchemaSet, children, meanings
from codegen.search.lexicon import MINE, NAMED, SearchLexicon
from codegen.text.todo import without_questions
from codegen.text.words import split_words

_ID_WORDS = frozenset(
    {"id", "ids", "gid", "uuid", "guid", "sid", "slug", "key", "no", "number", "uri", "uris"}
)
_OWN_SEGMENTS = frozenset({"me", "my", "self", "mine"})
_ACTIONS = {"POST": "@create", "PUT": "@update", "PATCH": "@update", "DELETE": "@delete"}
_PROSE_CHARACTERS = 400
_NOTE_CHARACTERS = 80
_MOST_FIELDS = 80


@dataclass(frozen=True, slots=True)
class Profile:
    tool: Tool
    fields: dict[str, tuple[str, ...]]
    """Terms, by the field that they stand in."""
    core: frozenset[str]
    """The terms that set the tool apart. A query that is meant for it has most of them."""
    verbs: frozenset[str]
    """Empty for a tool that only reads."""
    route: tuple[str, ...]
    """The path's segments, with `{}` for each variable."""
    subject: str
    """The kind of thing at the end of the path."""
    needs: dict[str, str]
    """The kind of thing that each id parameter names."""
    yields: frozenset[str]
    """Other kinds of thing whose ids it may return."""
    finds: float
    """How surely the tool looks things up by name."""

    @property
    def reads(self) -> bool:
        return not self.verbs


@dataclass(frozen=True, slots=True)
class _ResultTerms:
    terms: tuple[str, ...] = ()
    """Of its fields' names."""
    kinds: frozenset[str] = frozenset()
    """Of the things in it that come with an id."""


@dataclass(frozen=True, slots=True)
class _ParameterTerms:
    choices: tuple[str, ...]
    notes: tuple[str, ...]


class Profiler:
    def __init__(self, lexicon: SearchLexicon) -> None:
        self._lexicon = lexicon
        self._terms = lexicon.terms
        self._results: dict[tuple[str, str], _ResultTerms] = {}
        self._parameters: dict[tuple[SchemaSet, int], _ParameterTerms] = {}
        """By the schema's identity, since manifests share equal parameters."""

    def profile(self, tool: Tool) -> Profile:
        manifest, terms = tool.manifest, self._terms
        route = tuple(filter(None, PLACEHOLDER.sub("{}", manifest.http.path).split("/")))
        name = without_questions(manifest.name)
        purpose = without_questions(manifest.description.purpose)[:_PROSE_CHARACTERS]
        parameters = {
            key: self._parameter(each, tool.schemas)
            for key, each in tool.visible_parameters["properties"].items()
            if isinstance(each, dict)
        }
        in_path = tuple(chain.from_iterable(map(terms, route)))
        head = tuple(dict.fromkeys([*terms(name), *terms(tool.id), *in_path]))
        verbs = self._verbs(tool, name)
        marks = [term for term in verbs if term[0] == "@"]
        said = f" {' '.join(split_words(name))} "
        if (
            not _OWN_SEGMENTS.isdisjoint(route)
            or (route[:1] == ("user",) and "{}" not in route[:2])
            or any(f" {each} " in said for each in self._lexicon.mine)
        ):
            marks.append(MINE)
        result = _ResultTerms() if verbs else self._result(tool)
        needs = dict(self._needs(tool))
        fields = {
            "head": (*head, *marks, *([NAMED] if needs else ())),
            "phrases": tuple(
                {f"{a} {b}": None for each in (terms(name), in_path) for a, b in pairwise(each)}
            ),
            "use_when": self._own_words(without_questions(manifest.description.use_when)),
            "purpose": terms(purpose) + terms(" ".join(manifest.tags)),
            "choices": tuple(chain.from_iterable(each.choices for each in parameters.values())),
            "parameters": tuple(chain.from_iterable(map(terms, parameters))),
            "notes": tuple(chain.from_iterable(each.notes for each in parameters.values())),
            "results": result.terms,
        }
        nouns = [
            found[-1]
            for segment in route
            if (found := terms(segment)) and found[-1] not in self._lexicon.finding
        ]
        return Profile(
            tool=tool,
            fields=fields,
            core=frozenset({*terms(name), *in_path} - self._lexicon.plain_verbs) or frozenset(head),
            verbs=verbs,
            route=route,
            subject=nouns[-1] if nouns else "",
            needs=needs,
            yields=result.kinds.union(terms(route[-1]) if needs and route else ()),
            finds=0 if verbs else self._finds(tool, head),
        )

    def _own_words(self, use_when: str) -> tuple[str, ...]:
        """Of a sentence that drafting writes for many tools alike, only the words that it filled in."""
        for pattern in self._lexicon.stock_phrases:
            if found := pattern.fullmatch(use_when):
                return self._terms(" ".join(found.groups()))
        return self._terms(use_when)

    def _parameter(self, schema: Schema, schemas: SchemaSet) -> _ParameterTerms:
        if (key := (schemas, id(schema))) not in self._parameters:
            schema = schemas.resolve(schema)
            notes = self._terms(without_questions(str(schema.get("description", "")))[:_NOTE_CHARACTERS])
            self._parameters[key] = _ParameterTerms(self._choices(schema, schemas), notes)
        return self._parameters[key]

    def _verbs(self, tool: Tool, name: str) -> frozenset[str]:
        if tool.only_reads:
            return frozenset()
        verbs = {*self._terms(tool.id.rpartition(".")[2])[:1], *self._terms(name)[:1]}
        kinds = {term for verb in verbs for term in self._lexicon.synonyms.get((verb,), ()) if term[0] == "@"}
        method = tool.manifest.http.method
        # The end of the path is a verb to people too: "fork it", "label it", "reply".
        ending = self._terms(PLACEHOLDER.sub("", tool.manifest.http.path))[-1:] if method != "DELETE" else ()
        if not kinds or method == "DELETE":
            is_action = method == "POST" and not verbs.isdisjoint(ending)  # POST /orders/{id}/refund
            kinds = {"@update" if is_action else _ACTIONS.get(method, "@update")}
        return frozenset({*verbs, *kinds, *ending})

    def _choices(self, schema: Schema, schemas: SchemaSet) -> tuple[str, ...]:
        if isinstance(schema.get("items"), dict):
            schema = schemas.resolve(schema["items"])
        values = schema.get("enum")
        if not isinstance(values, list) and "x-enum-descriptions" not in schema:
            return ()
        said = [
            *map(str, values if isinstance(values, list) else ()),
            *(text[:40] for text in meanings(schema).values()),
        ]
        return self._terms(" ".join(said[:_MOST_FIELDS]))

    def _result(self, tool: Tool) -> _ResultTerms:
        """Two levels down."""
        returns = tool.manifest.returns or {}
        key = (tool.system_name, repr(returns))
        if key not in self._results:
            names: list[str] = []
            holders: list[str] = []
            waiting = [(returns, 0, "")]
            for schema, depth, holder in waiting:  # grows as it goes
                for keys, child in children(tool.schemas.resolve(schema)):
                    name = str(keys[1]) if keys[0] == "properties" else ""
                    names += [name] * (len(names) < _MOST_FIELDS)
                    holders += [holder] * (name == "id")
                    if depth + bool(name) < 2 and len(waiting) < _MOST_FIELDS:
                        waiting.append((child, depth + bool(name), name or holder))
            kinds = {term for holder in holders for term in self._terms(holder)[-1:]}
            kinds |= {term for kind in kinds for term in self._lexicon.synonyms.get((kind,), ())}
            self._results[key] = _ResultTerms(
                tuple(dict.fromkeys(term for name in names for term in self._terms(name))), frozenset(kinds)
            )
        return self._results[key]

    def _needs(self, tool: Tool) -> Iterator[tuple[str, str]]:
        http = tool.manifest.http
        for name in tool.visible_parameters.get("required", ()):
            *kind, last = split_words(name) or ("",)
            argument = http.arguments.get(name)
            owner: tuple[str, ...] = ()
            if argument and argument.place == "path":
                owner = self._terms(
                    http.path.partition(f"/{{{argument.name}}}")[0].rpartition("/")[2].partition("{")[0]
                )
            if last in _ID_WORDS and (found := self._terms(" ".join(kind)) or owner):
                yield name, found[-1]
            elif owner and self._terms(name)[:1] in (owner[-1:], ("name",)):
                yield name, owner[-1]

    def _finds(self, tool: Tool, head: tuple[str, ...]) -> float:
        names = tool.visible_parameters["properties"].keys()
        required = set(tool.visible_parameters.get("required", ()))
        takes_text = not self._lexicon.text_parameters.isdisjoint(names)
        takes_name = any(
            name not in required or "search" in head for name in self._lexicon.name_parameters & names
        )
        if not self._lexicon.finding.isdisjoint(head):
            return 1 if takes_text or takes_name else 0.5 if names else 0
        return 0.6 if takes_text else 0.4 if takes_name else 0
