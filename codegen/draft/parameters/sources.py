"""A tool's `id_sources`: those that the spec states in `x-id-sources`, and those that its structure shows."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from codegen.analysis.facts import Facts
from codegen.analysis.id_sources.finders import Finders, FoundSource
from codegen.analysis.id_sources.references import IdParameter, Reference
from codegen.common.data import Schema, as_list, as_map
from codegen.draft.parameters.inputs import Input, plain_schema
from codegen.draft.text import clean
from codegen.draft.vocabulary import Say, Vocabulary
from codegen.draft.wordlists import ParameterWords
from codegen.manifest.model import IdSource
from codegen.manifest.paging import parameter_role
from codegen.manifest.proposals import Proposal
from codegen.spec.model import Operation, Spec
from codegen.text.words import Words


class SourceDrafter:
    def __init__(
        self,
        spec: Spec,
        offered: Sequence[Facts],
        ids: Mapping[str, str],
        vocabulary: Vocabulary,
        say: Say,
        result_of: Callable[[Operation], Schema | None],
    ) -> None:
        words = vocabulary.record("parameters", ParameterWords)
        self._finders = Finders(offered, vocabulary.lexicon, words, result_of, partial(plain_schema, spec))
        self._reads = {facts.operation.key: facts for facts in offered if facts.effect.value == "read"}
        self._ids, self._say = ids, say

    def parameter(self, each: Input) -> IdParameter | None:
        """None if the input can't hold an id."""
        if not each.name or parameter_role(each.name):
            return None
        return self._finders.parameter(each.name, each.place, each.required, self._finders.plain(each.schema))

    def find(self, facts: Facts, each: Input, parameter: IdParameter | None) -> list[FoundSource]:
        if "x-id-sources" in facts.operation.extensions and (stated := self._stated(facts, each)):
            return stated
        return self._finders.sources(facts, parameter) if parameter else []

    def drafted(
        self, name: str, each: Input, found: list[FoundSource], proposals: dict[str, Proposal]
    ) -> list[IdSource]:
        """A field that the spec does not name is a question, and the likeliest field joins `proposals`."""
        sources = []
        for index, source in enumerate(found):
            tool, field = self._ids[source.facts.operation.key], clean(source.field)
            if not field and each.required:
                field = self._question(name, tool, source)
                if source.guess:
                    proposals[f"id_sources.{name}.{index}.field"] = Proposal(
                        value=clean(source.guess), source="draft", reason=self._say("likely_field")
                    )
            sources.append(IdSource(tool=tool, field=field))
        return sources

    def _question(self, name: str, tool: str, source: FoundSource) -> str:
        """Equal questions are asked once: `order_id` is `id` here, and a system calls all its bare ids alike."""
        if name in self._finders.opaque and not source.has_schema:
            return self._say("ask_usual_id_field")
        return self._say(
            "ask_id_field", tool=tool, name="id" if f"_{name}".endswith(("_id", "_ids")) else name
        )

    def _stated(self, facts: Facts, each: Input) -> list[FoundSource]:
        entries = as_list(as_map(facts.operation.extensions["x-id-sources"]).get(each.name or ""))
        return [
            FoundSource(read, str(entry.get("field") or ""))
            for entry in map(as_map, entries)
            if (read := self._reads.get(str(entry.get("operation")))) and read is not facts
        ]


def owner_of(facts: Facts, parameter: IdParameter | None) -> Words:
    """The resource that a bare `id` belongs to: `dict type` for a `type`, which means little alone."""
    owner = Reference(facts, parameter).owner if parameter else ()
    lexicon = facts.evidence.lexicon
    is_area = lexicon.areas.issuperset(owner) and (
        owner == ("admin",) or owner not in facts.evidence.spec.records
    )
    if is_area or not lexicon.unnamed.isdisjoint(owner):  # `/auth/{id}`, `/all-info/{id}`
        return ()
    is_vague = len(owner) == 1 and owner[0] in lexicon.dependent
    return (
        (*facts.parents[-1], *owner)
        if is_vague and facts.parents and owner == facts.resource.value
        else owner
    )
