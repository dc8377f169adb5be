"""The open questions and offers of a workspace, by id. The terminal, answer files and the review app share it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from codegen.common.data import one_or_many
from codegen.common.errors import InputError, shown
from codegen.lint.gaps import find_gaps
from codegen.lint.questions import EVERYWHERE, GapGroup, gap_id, group_gaps, in_order, scope_for
from codegen.lint.rules.pins import withheld
from codegen.lint.rules.safety import fault_of_injection
from codegen.lint.tool_set import ToolSet
from codegen.manifest.model import InjectedValue
from codegen.manifest.proposals import Proposal, read_suggestions
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace, stem_of, yaml_names
from codegen.review.editing import Edits
from codegen.review.fill.answers import apply_answer, checked
from codegen.review.fill.default_fields import DefaultFields
from codegen.review.fill.model import Answer, FillResult, Question, QuestionList, QuestionPlace
from codegen.review.fill.offers import Offer, find_offers, take_offer
from codegen.review.fill.selection import registry_for, registry_for_answers
from codegen.review.fill.views import QuestionWording, context_of, place_of

Item = GapGroup | Offer
_MOST_TOOLS = 10
_SOURCES = ("traffic", "draft", "model")


class Questionnaire:
    """As the registry stood when it was read. `patterns` name the tools to ask about; the default is all."""

    def __init__(self, registry: Registry, patterns: Sequence[str] = ()) -> None:
        self.scope, self.wanted = scope_for(registry, patterns)
        self._wanted_tools = set(self.wanted)
        self._wording = QuestionWording(registry)
        self._gaps = find_gaps(self.scope)
        self._groups = group_gaps(self.scope, self._gaps)

    @classmethod
    def read(cls, workspace: Workspace, patterns: Sequence[str]) -> "Questionnaire":
        return cls(registry_for(workspace, patterns), patterns)

    @classmethod
    def for_answers(
        cls, workspace: Workspace, answers: Mapping[str, Answer], patterns: Sequence[str]
    ) -> tuple["Questionnaire", Sequence[str]]:
        """One that has these questions, and the ids and globs of the tools to report on."""
        if patterns:
            return cls.read(workspace, patterns), patterns
        registry, tools = registry_for_answers(workspace, answers)
        return cls(registry), tools

    @cached_property
    def questions(self) -> list[GapGroup]:
        return in_order(self.scope, self._groups, self.wanted)

    @cached_property
    def offers(self) -> list[Offer]:
        return [offer for tool in self.wanted for offer in self._offers_for(tool)]

    @cached_property
    def by_id(self) -> dict[str, GapGroup]:
        """A place's id stands for that place, and with `:all` for every place of its question."""
        places = {gap_id(gap): GapGroup([gap]) for gap in self._gaps}
        return places | {gap_id(gap) + EVERYWHERE: group for group in self._groups for gap in group.gaps}

    def find(self, question_id: str) -> Item | None:
        if question := self.by_id.get(question_id):
            return question
        tool = self.scope.registry.tools.get(question_id.partition(":")[0])
        offers = self._offers_for(tool) if tool and tool in self._wanted_tools else ()
        return next((each for each in offers if each.id == question_id), None)

    def optional_parameters(self) -> list[str]:
        """The ids of the places that ask about a parameter which a call can do without."""
        return [
            gap_id(gap)
            for question in self.questions
            for gap in question.gaps
            if gap.kind == "parameter"
            and (tool := gap.file.tool)
            and tool in self._wanted_tools
            and not fault_of_injection(tool, gap.field, InjectedValue())
        ]

    def askers(self, item: Item) -> ToolSet:
        return self.scope.only(item.tool) if isinstance(item, Offer) else item.askers(self.scope)

    def example(self, item: Item) -> Tool:
        """The riskiest tool that waits for the answer."""
        askers = self.askers(item)
        return next(iter(askers & self.wanted or askers))

    def view(self, item: Item) -> Question:
        askers, example = self.askers(item), self.example(item)
        if isinstance(item, Offer):
            gaps, text, places = [], item.text, [QuestionPlace(item.id, shown(item.tool.document.path))]
        else:
            gaps, text, places = item.gaps, self._wording.of(item.gaps[0]), list(map(place_of, item.gaps))
        return Question(
            id=item.id,
            kind=item.kind,
            text=text,
            codes=gaps[0].codes if gaps else (),
            tool_risk=example.manifest.risk_level,
            tools=[tool.id for tool in islice(askers, _MOST_TOOLS)],
            tool_count=len(askers),
            context=context_of(gaps, example),
            places=places,
            proposal=self.proposal(item),
        )

    def listing(self, limit: int | None = None) -> QuestionList:
        return QuestionList(
            open=len(self.questions),
            questions=list(map(self.view, self.questions[:limit])),
            offers=list(map(self.view, self.offers[:limit])),
            unreadable=self.scope.unread_files(),
        )

    def with_proposals(self, tool: Tool, among: Iterable[Item]) -> list[GapGroup]:
        """The tool's questions that can be answered by accepting a proposal. Raises InputError if none can."""
        questions = (each for each in among if isinstance(each, GapGroup))
        if found := [each for each in questions if tool in self.askers(each) and self.proposal(each)]:
            return found
        raise InputError(f"no open question of {tool.id} has a proposal to accept. Answer them in words.")

    def proposal(self, item: Item) -> Proposal | None:
        """The best that would pass as an answer. Evidence goes before a model's suggestion."""
        if isinstance(item, Offer):
            return item.proposal
        names = (gap_id(gap) + ending for gap in item.gaps for ending in ("", EVERYWHERE))
        suggested = map(self._suggestions.get, names) if self._suggestions else ()
        found = filter(None, [*(gap.proposal for gap in item.gaps), *suggested])
        for proposal in sorted(found, key=lambda each: _SOURCES.index(each.source)):
            with suppress(InputError):
                checked(item.gaps[0], proposal.value)
                return proposal
        return None

    def apply(self, item: Item, given: Answer, edits: Edits) -> None:
        """Raises InputError if the answer does not fit."""
        if given.risk_level and item.kind != "risk":
            raise InputError("risk_level goes only with a question about risk. Remove it.")
        if sum((given.has_text, given.accept, given.hide is not False)) > 1:
            raise InputError("it has more than one of answer, accept and hide. Keep one.")
        if isinstance(item, Offer):
            take_offer(item, given, edits)
            return
        if given.accept:
            if (proposal := self.proposal(item)) is None:
                raise InputError("it has no proposal to accept. Answer it in words.")
            given = Answer(answer=proposal.value, risk_level=given.risk_level)
        apply_answer(self.scope, item, given, self.wanted, edits)

    def save(self, item: Item, given: Answer) -> bool:
        """Write one answer, reading only its own files. False if they held an answer already."""
        with self.scope.registry.workspace.locked():
            edits = Edits()
            self.apply(item, given, edits)
            return edits.save()

    def _offers_for(self, tool: Tool) -> Iterator[Offer]:
        return find_offers(tool, self._default_fields, self._wording.phrases_for(tool.system_name))

    @cached_property
    def _default_fields(self) -> DefaultFields:
        return DefaultFields(self.scope.tools)

    @cached_property
    def _suggestions(self) -> dict[str, Proposal]:
        return read_suggestions(self.scope.registry.workspace.root)


def fill_result(
    before: Questionnaire, patterns: Sequence[str], answered: list[str], already_answered: list[str]
) -> FillResult:
    """Reads the changed files again, to count what is left."""
    registry, patterns = before.scope.registry, one_or_many(patterns)
    workspace, needed = registry.workspace, list(patterns)
    if patterns and any(
        each.partition(":")[0] not in registry.tools or each.endswith(EVERYWHERE) for each in answered
    ):
        needed += map(stem_of, yaml_names(workspace.pins))  # a shared answer may change any approved tool
    after = Questionnaire(registry_for(workspace, needed, registry), patterns)
    changed = [tool.id for tool in after.scope.tools if tool.manifest.status == "ready" and withheld(tool)]
    return FillResult(
        answered,
        already_answered,
        len(after.questions),
        sorted(changed),
        after.scope.unread_files(),
        len(after.offers),
        patterns,
    )
