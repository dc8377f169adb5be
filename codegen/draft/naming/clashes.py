"""Telling apart names that are spelt alike, by the fewest words that mean something."""

import re
from collections import Counter, defaultdict
from functools import reduce
from operator import and_

from codegen.analysis.evidence import Evidence
from codegen.analysis.routes import Step
from codegen.analysis.rules import Table
from codegen.common.routes import PLACEHOLDER
from codegen.draft.naming.name import Name
from codegen.manifest.model import catalog_name
from codegen.text.words import Words

_ID_WORDS = frozenset({"id", "pk", "guid", "uuid"})
_MOST_MARKS = 3
_REPLACE = ("replace",)
"""Takes the place of `update`."""

MARKS: Table[list[Name], list[Words]] = Table()
"""Words to add to each of several like names. The first row that tells any of them apart is used."""


@MARKS.row("GET /1/invoices; GET /2/invoices => invoice.list_v1", but="GET /v1/invoices => invoice.list")
def version(group: list[Name]) -> list[Words]:
    versions = [name.facts.route.version for name in group]
    return [(f"v{each[0]}", *each[1:]) if each and each[0].isdigit() else each for each in versions]


@MARKS.row(
    "PUT /orders/{id} updateFully; PATCH /orders/{id} => order.replace",
    but="PUT /orders/{id} => order.update",
)
def method_at_one_path(group: list[Name]) -> list[Words]:
    return methods_differ(group) if len({name.facts.operation.path for name in group}) == 1 else []


@MARKS.row(
    "DELETE /orders; DELETE /orders/{id} => order.delete_many",
    "DELETE /chart; DELETE /chart/{pk}; GET /chart => chart.delete_many",
    but="DELETE /user; DELETE /user/{id} => user.delete",
)
def many_or_one(group: list[Name]) -> list[Words]:
    changes = group[0].facts.kind in ("update", "delete")
    return [("many",) if changes and _is_many(name.facts.evidence) else () for name in group]


def _is_many(it: Evidence) -> bool:
    is_listed = "GET" in it.here.methods and it.method in it.here.record_methods
    is_plural = any(
        map(it.lexicon.is_plural, it.last.words[-1:] + (it.id.thing[-1:] if it.path.word else ()))
    )
    return not it.last.keys and (is_listed or is_plural)


@MARKS.row(
    "GET /tags/{tag}/synonyms; GET /tags/synonyms => tag_synonym.list_by_tag",
    but="GET /tags/{tag} => tag.get",
)
def own_variable(group: list[Name]) -> list[Words]:
    """`by_name`, from a variable of the path that the others lack. A parent's bare `{id}` gives `by_customer`."""
    keys = [{key: step for step in name.facts.route.steps for key in step.keys} for name in group]
    shared = set(keys[0]).intersection(*keys)
    marks: list[Words] = []
    for name, steps in zip(group, keys, strict=True):
        own = [key for key in steps if key not in shared]
        marks.append(("by", *_key_words(own[-1], steps[own[-1]], name)) if own else ())
    return marks if () in marks else [() if mark == ("by", "id") else mark for mark in marks]


def _key_words(key: str, step: Step, name: Name) -> Words:
    it = name.facts.evidence
    words = tuple([word for word in it.lexicon.words(key) if word not in name.resource])
    if not _ID_WORDS.issuperset(words):
        return words
    return it.lexicon.noun(step.words) if step in it.steps[: -2 if it.path.word else -1] else ("id",)


@MARKS.row(
    "POST /orders/ createRush; POST /orders createSlow => order.create_rush",
    but="POST /orders createRush => order.create",
)
def words_of_the_id(group: list[Name]) -> list[Words]:
    evidence = [name.facts.evidence for name in group]
    if all(it.id_is_generated for it in evidence):  # they only repeat the method and the path
        return []
    return _own_words([it.id_words for it in evidence], group)


@MARKS.row(
    'GET /orders/page "Some orders"; GET /orders => order.list_page', but="GET /orders/page => order.list"
)
def words_of_the_path(group: list[Name]) -> list[Words]:
    words = group[0].facts.evidence.lexicon.words
    return _own_words([words(PLACEHOLDER.sub("", name.facts.operation.path)) for name in group], group)


@MARKS.row("PUT /job-logs; PATCH /job/logs => job_log.replace", but="PUT /job-log => job_log.update")
def methods_differ(group: list[Name]) -> list[Words]:
    """The method that usually has this verb keeps the plain name."""
    methods = [name.facts.operation.method for name in group]
    usual = ("GET",) * (group[0].facts.effect.value == "read") + ("DELETE", "PATCH", "POST", "PUT", "GET")
    plain = next((method for method in usual if method in methods), methods[0])
    marks = {method: ("via", *group[0].facts.evidence.lexicon.words(method)) for method in methods}
    if group[0].action[0] == "update":
        marks["PUT"] = _REPLACE
    return [() if method == plain else marks[method] for method in methods]


@MARKS.row(
    'GET /orders/ "Open orders"; GET /orders "Closed orders" => order.list_open',
    but='GET /orders "Open" => order.list',
)
def words_of_the_summary(group: list[Name]) -> list[Words]:
    words = group[0].facts.evidence.lexicon.words
    return _own_words([words(name.facts.operation.summary) for name in group], group)


@MARKS.row(
    "GET /calendar/calendarView/$count; GET /calendarView/$count => calendar_view.count_via_calendar",
    but="GET /calendar/calendarView/$count => calendar_view.count",
)
def surplus_words(group: list[Name]) -> list[Words]:
    """What a path has more of than the others, even if it is slight or the name has it already."""
    counts = [Counter(name.facts.evidence.lexicon.words(name.facts.operation.path)) for name in group]
    shared = reduce(and_, counts)
    marks = []
    for words, name in zip(counts, group, strict=True):
        own = tuple(words - shared)[-_MOST_MARKS:]
        marks.append(("via", *own) if own and set(own) <= set(re.split("[._]", name.spell())) else own)
    return marks


def _own_words(texts: list[Words], group: list[Name]) -> list[Words]:
    """The words of each text that not all of them have, and that its name does not have yet."""
    lexicon = group[0].facts.evidence.lexicon
    shared = set(texts[0]).intersection(*texts) | lexicon.filler | lexicon.path_filler | lexicon.group_filler
    marks = []
    for words, name in zip(texts, group, strict=True):
        known = shared.union(
            re.split("[._]", name.spell()), (name.facts.operation.method.lower(), name.facts.action.word)
        )
        own = [word for word in words if word not in known and lexicon.singular(word) not in known]
        marks.append(tuple(dict.fromkeys(own))[-_MOST_MARKS:])
    return marks


def settle(names: list[Name]) -> dict[Name, str]:
    """Each name's spelling. Those that nothing tells apart are still alike."""
    families: dict[object, list[Name]] = defaultdict(list)
    for name in names:
        families[name.resource, name.parents].append(name)
    spelt: dict[Name, str] = {}
    changed = set(names)
    while changed:
        spelt |= {name: name.spell() for name in changed}
        alike = defaultdict(list)
        for name in names:
            alike[catalog_name(spelt[name])].append(name)
        respelt, changed = changed, set()
        for group in alike.values():
            if len(group) > 1 and not respelt.isdisjoint(group):
                # A group that another's step has just changed is looked at again once it is respelt.
                is_stale = not changed.isdisjoint(group)
                changed.update(group if is_stale else _add_owners(group, families) or _add_marks(group))
    return spelt


def _add_owners(group: list[Name], families: dict[object, list[Name]]) -> list[Name]:
    """Spells out the nearest parents that differ, for all the tools of those resources alike."""
    levels = list(zip(*(name.parents for name in group), strict=False))
    shared = next((depth for depth, level in enumerate(levels) if len(set(level)) > 1), len(levels))
    for depth in range(1, max(len(name.parents) for name in group) - shared + 1):
        places = {name: len(name.parents) - depth for name in group}
        if len({name.parents[place] if place >= shared else () for name, place in places.items()}) == 1:
            continue
        changed = []
        for name, place in places.items():
            if place >= shared and place not in name.owners:
                for relative in families[name.resource, name.parents]:
                    relative.owners |= {place}
                    changed.append(relative)
        if changed:
            return changed + group
    return []


def _add_marks(group: list[Name]) -> list[Name]:
    """Returns the group if a row changed any of its names."""
    for marks in MARKS.all(group):
        changed = False
        for name, mark in zip(group, marks, strict=True) if len(set(marks)) > 1 else ():
            # A tail that is too long, or only repeats an owner, is not spelt.
            if not set(mark) <= {*name.marks, *name.action, *name.spell().partition(".")[2].split("_")}:
                if mark is _REPLACE:
                    name.action = (*mark, *name.action[1:])
                else:
                    name.marks += mark
                changed = True
        if changed:
            return group
    return []
