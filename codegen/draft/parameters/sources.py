"""A tool's `id_sources`: those that the spec states in `x-id-sources`, and those that its structure shows."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from codegen.analysis.facts import Facts
from codegen.analysis.id_sources import FoundSource, IdSources, IdWords, Need
from codegen.common.data import Schema, as_list, as_map
from codegen.draft.parameters.inputs import Input, plain_schema
from codegen.draft.text import clean
from codegen.draft.vocabulary import Say, Vocabulary
from codegen.draft.wordlists import ParameterWords, word_set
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
        lists = vocabulary.record("parameters", ParameterWords)
        words = IdWords(
            word_set(lists.opaque),
            word_set(lists.identifiers),
            word_set(lists.roles),
            " ".join(lists.handles).split(),
            lists.abbreviations,
        )
        self._plain = partial(plain_schema, spec)
        self._analysis = IdSources(offered, vocabulary.lexicon, words, result_of, self._plain)
        self._reads = {facts.operation.key: facts for facts in offered if facts.effect.value == "read"}
        self._ids, self._say = ids, say
        self._needs: dict[int, Need | None] = {}  # the parameter drafter keeps its inputs alive

    def find(self, facts: Facts, each: Input) -> list[FoundSource]:
        if "x-id-sources" in facts.operation.extensions and (stated := self._stated(facts, each)):
            return stated
        need = self._need(each)
        return self._analysis.of(facts, need) if need else []

    def owner(self, facts: Facts, each: Input) -> Words:
        need = self._need(each)
        return self._analysis.full_name(facts, self._analysis.owner(facts, need)) if need else ()

    def drafted(
        self, name: str, each: Input, found: list[FoundSource]
    ) -> tuple[list[IdSource], dict[str, Proposal]]:
        """A field that the spec does not name is a question, with the likeliest field as its proposal."""
        sources, proposals = [], {}
        # `order_id` and `ids` are both `id` here, so that the tools of one resource ask the same question.
        wanted = "id" if name.rpartition("_")[2] in ("id", "ids") else name
        for index, source in enumerate(found):
            tool, field = self._ids[source.facts.operation.key], clean(source.field)
            if not field and each.required:
                field = self._say("ask_id_field", tool=tool, name=wanted)
                if source.guess:
                    proposal = Proposal(
                        value=clean(source.guess), source="draft", reason=self._say("likely_field")
                    )
                    proposals[f"id_sources.{name}.{index}.field"] = proposal
            sources.append(IdSource(tool=tool, field=field))
        return sources, proposals

    def _need(self, each: Input) -> Need | None:
        if id(each) not in self._needs:
            need = Need(each.name, each.place, each.required, self._plain(each.schema)) if each.name else None
            self._needs[id(each)] = (
                need if need and not parameter_role(need.name) and self._analysis.may_be_id(need) else None
            )
        return self._needs[id(each)]

    def _stated(self, facts: Facts, each: Input) -> list[FoundSource]:
        entries = map(
            as_map, as_list(as_map(facts.operation.extensions["x-id-sources"]).get(each.name or ""))
        )
        found = (
            (self._reads.get(str(entry.get("operation"))), entry.get("field") or "") for entry in entries
        )
        return [FoundSource(read, str(field)) for read, field in found if read and read is not facts]
