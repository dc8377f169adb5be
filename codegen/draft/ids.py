"""Tool ids: `resource.action`, unique across the workspace as catalog names too.

For `POST /shops/{shop}/orders/{id}/cancel`, `codegen.analysis` finds the action (cancel), the resource (order)
and its parents (shop). `Name` spells them as `order.cancel`. If another operation of the spec is spelt alike,
`settle` adds a parent (`shop_order.cancel`) or a mark (`order.cancel_v2`). If another system has the id already,
this system's name is put first.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Set
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from codegen.draft.extensions import overrides_of
from codegen.draft.naming.clashes import settle
from codegen.draft.naming.name import Name
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.builtin import BUILT_IN_NAMES
from codegen.manifest.model import ToolId, catalog_name
from codegen.spec.model import Spec


def choose_ids(
    spec: Spec, system_name: str, vocabulary: Vocabulary, kept: Mapping[str, str], taken: Collection[str]
) -> dict[str, str]:
    """From `Operation.key` to tool id. `kept` ids stay; `taken` holds the lower-case catalog names in use."""
    facts = vocabulary.facts(spec)
    given = {key: overrides_of(each.operation).tool_name for key, each in facts.items()}
    used = {*taken, *BUILT_IN_NAMES}
    ids = _with_given_ids(kept, given, used)
    if ids.keys() >= facts.keys():
        return {key: ids[key] for key in facts}
    system = vocabulary.lexicon.words(system_name) or ("api",)
    names = {key: Name.of(each, system, given[key]) for key, each in facts.items()}
    spelt = settle([*names.values()])
    new = {key: name for key, name in names.items() if key not in ids}

    # A resource that another system has too takes this system's name, in all of its tools alike.
    ours = {catalog_name(tool_id).lower() for tool_id in ids.values()}
    foreign = used - ours
    shared = tuple(
        {spelt[n].partition(".")[0] + "." for n in new.values() if catalog_name(spelt[n]) in foreign}
    )
    used |= ours
    for key, name in new.items():
        if spelt[name].startswith(shared):
            name.system = system
            spelt[name] = name.spell()
        if (wanted := catalog_name(spelt[name])) not in used:
            ids[key] = spelt[name]
            used.add(wanted)
    numbers: Counter[str] = Counter()
    for key in [key for key in new if key not in ids]:
        ids[key] = next(
            each for each in _other_spellings(new[key], numbers) if catalog_name(each) not in used
        )
        used.add(catalog_name(ids[key]))
    return {key: ids[key] for key in facts}


def _with_given_ids(kept: Mapping[str, str], given: Mapping[str, str], taken: Set[str]) -> dict[str, str]:
    """A name from an extension that is a tool id already is used as it stands, if it is free."""
    ids, used = dict(kept), taken | {catalog_name(each).lower() for each in kept.values()}
    for key, name in given.items():
        if "." in name and key not in ids and catalog_name(name).lower() not in used:
            with suppress(msgspec.ValidationError):
                ids[key] = msgspec.convert(name, ToolId)
                used |= {catalog_name(name).lower()}
    return ids


def _other_spellings(name: Name, numbers: Counter[str]) -> Iterator[str]:
    """For a name whose spelling another tool already has. A number is the last resort."""
    if name.parents:
        yield replace(name, owners=name.owners | {len(name.parents) - 1}).spell()
    if name.facts.route.version and not name.marks:
        yield replace(name, marks=name.facts.route.version).spell()
    spelling = name.spell()
    while True:
        numbers[spelling] += 1
        yield replace(name, marks=(*name.marks, str(numbers[spelling] + 1))).spell()
