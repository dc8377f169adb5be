"""A tool's name and the five parts of its description: what is known first, then a question on a line of its own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from codegen.analysis.facts import Facts
from codegen.common.data import Schema
from codegen.draft.description.prose import ProseReader, is_an_aside, only_names_the_path, says_no_action
from codegen.draft.description.resource_path import ResourcePath
from codegen.draft.description.siblings import Siblings
from codegen.draft.description.titles import built_title, capital
from codegen.draft.parameters.drafter import Parameters
from codegen.draft.risk.judge import Assessment
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.vocabulary import Say, Vocabulary
from codegen.draft.wordlists import ProseWords
from codegen.manifest.model import HIGH_RISKS
from codegen.schema.walk import ref_name, unit

_MOST_UNITS = 4


def _is_the_action(word: str, facts: Facts) -> bool:
    """One word says enough as a write's verb, or as what a read returns."""
    is_verb = facts.effect.certain and word.rstrip(".").lower() == facts.action.word
    return is_verb or facts.effect.value == "read"


class DescriptionDrafter:
    """`ids` has each operation's tool id, and `offered` are the tools that a description may name."""

    def __init__(
        self,
        offered: Sequence[Facts],
        ids: Mapping[str, str],
        say: Say,
        vocabulary: Vocabulary,
        schemas: SchemaDrafter,
    ) -> None:
        self._ids, self._say, self._schemas = ids, say, schemas
        self._prose = ProseReader(vocabulary.record("prose", ProseWords))
        self._siblings = Siblings(offered, vocabulary.lexicon)
        self._space, self._comma, self._nothing = say("space"), say("comma"), say("nothing")
        self._path = cache(ResourcePath)
        self._title = cache(self._best_title)
        self._shared_units: dict[str, list[tuple[str, str]]] = {}

    def name(self, facts: Facts) -> str:
        """The title, or else the tool id in words, which claims nothing more: `Report: get related`."""
        tool_id = self._ids[facts.operation.key]
        return self._title(facts) or capital(tool_id.replace(".", ": ").replace("_", " "))

    def parts(
        self, facts: Facts, parameters: Parameters, assessment: Assessment, written: Mapping[str, str]
    ) -> dict[str, str]:
        """`written` holds the parts that the API's owner gave, which stand as they are."""
        is_dangerous = assessment.risk_level in HIGH_RISKS
        said = self._prose.parts(facts)
        return {
            "purpose": self._purpose(facts, said["purpose"]),
            "use_when": said.get("use_when") or self._use_when(facts, is_dangerous),
            "do_not_use": self._joined(said.get("do_not_use"), self._alternatives(facts)) or self._nothing,
            "parameter_notes": self._joined(*self._notes(parameters)) or self._nothing,
            "visible_effects": self._effects(facts, assessment.side_effects, said, is_dangerous),
            **written,
        }

    def _joined(self, *sentences: str | None) -> str:
        return self._space.join(filter(None, sentences))

    def _sentence(self, clauses: list[str]) -> str:
        text = self._say("semicolon").join(clauses)
        is_tool_id = "." in text.partition(" ")[0]
        return text and self._say("sentence", text=text if is_tool_id else capital(text))

    def _built_title(self, facts: Facts) -> str:
        """Empty if the operation's own summary contradicts its path, since either may be the wrong one."""
        summary, spec = facts.operation.summary, facts.evidence.spec
        is_own = summary and spec.paths_with(summary) == 1 and not spec.is_pasted(summary)
        return "" if is_own and not facts.summary_fits else built_title(self._path(facts), self._say)

    def _fuller_title(self, said: str, facts: Facts) -> str:
        """Empty if it would lose a word: `Get days` says less than `Leave days`."""
        title, lexicon = self._built_title(facts), facts.evidence.lexicon
        lost = set(lexicon.noun(lexicon.words(said))).difference(
            lexicon.noun(lexicon.words(title)), lexicon.keys
        )
        return "" if lost - lexicon.shapes - lexicon.selves else title

    def _needs_a_title(self, text: str, facts: Facts) -> bool:
        """Only the plainest path, `/missions/{id}/cancel`, is trusted to say more than the spec's own words."""
        if facts.evidence.summary.word:
            return False
        path = self._path(facts)
        return path.picks_one and path.is_collection and is_an_aside(text, facts)

    def _best_title(self, facts: Facts) -> str:
        title = self._prose.title(facts)
        if says_no_action(title, facts):
            return self._built_title(facts)
        if only_names_the_path(title, facts):
            return self._fuller_title(title, facts) or title
        return self._built_title(facts) or title if self._needs_a_title(title, facts) else title

    def _purpose(self, facts: Facts, said: str) -> str:
        if says_no_action(said, facts):
            said = ""
        is_echo = only_names_the_path(said, facts)
        if is_echo and (title := self._fuller_title(said, facts)):
            said = f"{title}."
        elif is_echo and " " not in said and not _is_the_action(said, facts):  # "Delivery."
            said = ""
        elif self._needs_a_title(said, facts) and (title := self._built_title(facts)):
            said = f"{title}. {said}"
        if said and facts.operation.method == "HEAD":  # its text is often that of the GET
            said = self._joined(said, self._say("only_headers"))
        return said or self._say("ask_purpose", tool=self._ids[facts.operation.key])

    def _use_when(self, facts: Facts, is_dangerous: bool) -> str:
        if is_dangerous:
            return self._say("ask_use_when")
        it, kind = self._path(facts), facts.kind
        if it.is_basic and it.is_countable:
            name = it.name(many=kind in ("list", "search"))
            is_nested = it.parent.keys and it.parent.words
            is_vague = it.lexicon.singular(name) in it.lexicon.dependent  # the types of what?
            if not (is_vague or (is_nested and kind in ("list", "create", "delete"))):
                return self._say(f"when_{kind}", thing=name)
            if kind in ("list", "create") and (owner := it.owner):
                return self._say(f"when_{kind}_of", thing=name.removeprefix(f"{owner} "), parent=owner)
        if facts.effect.value == "read" and facts.effect.certain:
            return self._say("when_read" if facts.is_plain_read else "when_needed")
        return self._say("when_other")

    def _alternatives(self, facts: Facts) -> str:
        """Another tool is named with what it does, or not at all."""
        clauses = [self._instead(facts, other) for other in self._siblings.of(facts)]
        return self._sentence(list(dict.fromkeys(filter(None, clauses))))

    def _instead(self, facts: Facts, other: Facts) -> str:
        tool, own, theirs = self._ids[other.operation.key], self._path(facts), self._path(other)
        is_same_resource = own.noun == theirs.noun and own.parent.words == theirs.parent.words
        if other.kind != facts.kind and own.is_basic and theirs.is_basic and is_same_resource:
            return self._say(f"instead_{other.kind}", tool=tool)
        is_put_of_one = facts.operation.method == "PUT" and own.last.keys
        if is_put_of_one and other.operation.key == f"PATCH {facts.operation.path}":
            return self._say("instead_patch", tool=tool)
        title = self._title(other)
        is_different = title and title.casefold() != self._title(facts).casefold()
        return self._say("instead_titled", title=title, tool=tool) if is_different else ""

    def _notes(self, parameters: Parameters) -> Iterator[str]:
        say = self._say
        by_unit = defaultdict(list)
        for name, stated in self._measures(parameters.schema["properties"], nested=True)[:_MOST_UNITS]:
            by_unit[stated].append(name)
        for stated, names in by_unit.items():
            yield say("units" if len(names) > 1 else "unit", names=self._comma.join(names), unit=stated)
        if parameters.needed:
            yield say("needed", names=self._comma.join(parameters.needed))
        if parameters.choices:
            yield say("one_of", choices=say("or").join(map(say("together").join, parameters.choices)))

    def _measures(self, fields: Mapping[str, Schema], *, nested: bool) -> list[tuple[str, str]]:
        """The fields that have a unit, each with its unit, and those one level down."""
        found = []
        for name, field in fields.items():
            if not isinstance(field, dict) or field.get("readOnly"):
                continue
            if "x-unit" in field:
                stated = unit(field)
                if stated and stated.rstrip("s") not in name:  # `days_old` says it already
                    found.append((name, stated))
            elif nested:
                member = field.get("items")
                prefix, inner = (f"{name}[].", member) if isinstance(member, dict) else (f"{name}.", field)
                if "$ref" in inner or "properties" in inner:
                    found += [(prefix + key, stated) for key, stated in self._inner_measures(inner)]
        return found

    def _inner_measures(self, schema: Schema) -> list[tuple[str, str]]:
        if "$ref" not in schema:
            return self._measures(schema["properties"], nested=False)
        name = ref_name(schema["$ref"])
        if name not in self._shared_units:
            self._shared_units[name] = self._measures(
                self._schemas.shared(name).get("properties", {}), nested=False
            )
        return self._shared_units[name]

    def _effects(self, facts: Facts, effects: list[str], said: Mapping[str, str], is_dangerous: bool) -> str:
        lasting, seen = said.get("lasting_effects"), said.get("seen_effects")
        # The first effect says what is done; the others are inferred, and the spec's own words replace them.
        effects = effects[:1] if lasting or seen else effects
        known = self._joined(self._sentence(effects), seen, lasting)
        if is_dangerous and not seen and facts.effect.value != "read":
            may_be_final = facts.effect.value == "delete" and not lasting
            return f"{known}\n{self._say('ask_delete_effects' if may_be_final else 'ask_effects')}".lstrip()
        return known or (self._nothing if facts.effect.value == "read" else self._say("changes_data"))
