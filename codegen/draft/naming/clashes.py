"""Telling apart names that are spelt alike, by the fewest words that mean something."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import reduce
from operator import and_

from codegen.common.routes import PLACEHOLDER
from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.name import Name
from codegen.manifest.model import catalog_name

_MOST_MARKS = 3
_FEWEST_IN_A_FAMILY = 3


class Clashes:
    def __init__(self, names: list[Name], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._names = names
        self._families: dict[object, list[Name]] = defaultdict(list)
        for name in names:
            self._families[name.resource, name.parents].append(name)

    def settle(self) -> dict[Name, str]:
        """Each name's spelling. Those that nothing tells apart are still alike."""
        spelt: dict[Name, str] = {}
        alike: dict[str, dict[Name, None]] = defaultdict(dict)
        changed = dict.fromkeys(self._names)
        while changed:
            touched = {}
            for name in changed:
                if name in spelt:
                    del alike[catalog_name(spelt[name])][name]
                spelt[name] = name.spell()
                key = catalog_name(spelt[name])
                alike[key][name] = None
                touched[key] = alike[key]
            changed = {}
            for group in touched.values():
                # A group that another's step has just changed is looked at again once it is respelt.
                if len(group) > 1:
                    is_stale = not changed.keys().isdisjoint(group)
                    changed |= group if is_stale else dict.fromkeys(self._tell_apart(list(group)))
        return spelt

    def _tell_apart(self, group: list[Name]) -> list[Name]:
        """Takes one step, and gives the names that it changed."""
        if _one_lists_all(group) and (changed := _marked(group, [name.spare for name in group])):
            return changed
        if changed := self._mark_lists(group) or self._add_owners(group):
            return changed
        ways: tuple[Callable[[list[Name]], list[Words]], ...] = (
            _versions,
            self._methods_of_one_path,
            lambda group: [name.spare for name in group],
            self._keys,
            lambda group: self._own_words([name.said for name in group], group),
            lambda group: self._own_words(
                [self._lexicon.words(PLACEHOLDER.sub("", name.operation.path)) for name in group], group
            ),
            self._methods,
            self._other_keys,
            self._plurals,
            lambda group: self._own_words([self._lexicon.words(n.operation.summary) for n in group], group),
            self._surplus_words,
        )
        return next(filter(None, (_marked(group, way(group)) for way in ways)), [])

    def _mark_lists(self, group: list[Name]) -> list[Name]:
        """One more way to list a resource is no reason to rename all of its tools."""
        sizes = sorted(len(self._families[name.resource, name.parents]) for name in group)
        if group[0].action != ("list",) or group[0].tail or sizes[-1] < _FEWEST_IN_A_FAMILY or sizes[-2] > 1:
            return []
        shared = _shared_parents(group)
        return _marked(group, [("for", *n.parents[-1]) if len(n.parents) > shared else () for n in group])

    def _add_owners(self, group: list[Name]) -> list[Name]:
        """Spells out the nearest parents that differ, for all the tools of those resources alike."""
        shared = _shared_parents(group)
        for depth in range(1, max(len(name.parents) for name in group) - shared + 1):
            places = [len(name.parents) - depth for name in group]
            owners = [n.parents[p] if p >= shared else () for n, p in zip(group, places, strict=True)]
            if len(set(owners)) == 1:
                continue
            changed = []
            for name, place in zip(group, places, strict=True):
                if place >= shared and place not in name.owners:
                    for relative in self._families[name.resource, name.parents]:
                        relative.owners |= {place}
                        changed.append(relative)
            if changed:
                return changed + group
        return []

    def _methods_of_one_path(self, group: list[Name]) -> list[Words]:
        return self._methods(group) if len({name.operation.path for name in group}) == 1 else []

    def _methods(self, group: list[Name]) -> list[Words]:
        methods = [name.operation.method for name in group]
        verb = group[0].action[0]
        usual = ("GET",) * (verb in self._lexicon.reading) + ("DELETE", "PATCH", "POST", "PUT", "GET")
        plain = next((method for method in usual if method in methods), methods[0])
        marks = {method: ("via", *self._lexicon.words(method)) for method in methods} | {plain: ()}
        if verb == "update" and plain != "PUT":
            marks["PUT"] = ("replace",)
        return [marks[method] for method in methods]

    def _keys(self, group: list[Name]) -> list[Words]:
        """`by_name`, from the variable that the path ends in."""
        marks: list[Words] = []
        for name in group:
            last = name.route.steps[-1] if name.route.steps else None
            if last and last.keys:
                words = self._lexicon.words(last.keys[-1])
                marks.append(("by", *([word for word in words if word not in name.resource] or ["id"])))
            else:
                many = last and last.words and self._lexicon.is_plural(last.words[-1])
                marks.append(("many",) if many and name.action in (("delete",), ("update",)) else ())
        if () not in marks and len(set(marks)) > 1:
            plain = ("by", "id") if ("many",) not in marks else next(m for m in marks if m != ("many",))
            marks = [() if mark == plain else mark for mark in marks]
        return marks

    def _other_keys(self, group: list[Name]) -> list[Words]:
        """`by_tag`, from a variable anywhere in the path that the others lack."""
        keys = [[key for step in name.route.steps for key in step.keys] for name in group]
        shared = set(keys[0]).intersection(*keys)
        own = [[key for key in each if key not in shared] for each in keys]
        return [("by", *self._lexicon.words(each[-1])) if each else () for each in own]

    def _plurals(self, group: list[Name]) -> list[Words]:
        words = [[word for step in name.route.steps for word in step.words] for name in group]
        return [("many",) if each and self._lexicon.is_plural(each[-1]) else () for each in words]

    def _own_words(self, texts: list[Words], group: list[Name]) -> list[Words]:
        """The words of each text that not all of them have, and that its name does not have yet."""
        shared = set(texts[0]).intersection(*texts) | self._lexicon.filler | self._lexicon.path_filler
        marks = []
        for words, name in zip(texts, group, strict=True):
            known = shared.union(name.spell().replace(".", "_").split("_"), (name.operation.method.lower(),))
            own = [word for word in words if word not in known and self._lexicon.singular(word) not in known]
            is_key = len(own) == 1 and own[0] in self._lexicon.keys
            marks.append(("by", own[0]) if is_key else tuple(dict.fromkeys(own))[-_MOST_MARKS:])
        return marks

    def _surplus_words(self, group: list[Name]) -> list[Words]:
        """What a path has more of than the others, even if it is slight or the name has it already."""
        counts = [Counter(self._lexicon.words(name.operation.path)) for name in group]
        shared = reduce(and_, counts)
        marks = []
        for words, name in zip(counts, group, strict=True):
            own = tuple(words - shared)[-_MOST_MARKS:]
            marks.append(("via", *own) if own and set(own) <= set(re.split("[._]", name.spell())) else own)
        return marks


def _versions(group: list[Name]) -> list[Words]:
    versions = [name.route.version for name in group]
    return [(f"v{each[0]}", *each[1:]) if each and each[0].isdigit() else each for each in versions]


def _shared_parents(group: list[Name]) -> int:
    """How many of the first parents they all have."""
    levels = list(zip(*(name.parents for name in group), strict=False))
    return next((depth for depth, level in enumerate(levels) if len(set(level)) > 1), len(levels))


def _one_lists_all(group: list[Name]) -> bool:
    """`Images_ListAll` beside `Images_List`, with no parents that would tell them apart better."""
    if len({name.spare == ("all",) for name in group}) == 1:
        return False
    fewest = min(len(name.parents) for name in group)
    return _shared_parents(group) == fewest and any(
        n.spare == ("all",) for n in group if len(n.parents) == fewest
    )


def _marked(group: list[Name], marks: list[Words]) -> list[Name]:
    """Gives each its mark, and returns the group if that changed anything."""
    if len(set(marks)) < 2:
        return []
    changed = []
    for name, mark in zip(group, marks, strict=True):
        # A tail that is too long, or only repeats an owner, is not spelt.
        if not set(mark) <= {*name.marks, *name.action, *name.spell().partition(".")[2].split("_")}:
            if mark == ("replace",) and name.action[0] == "update":
                name.action = (*mark, *name.action[1:])
            else:
                name.marks += mark
            changed = group
    return changed
