"""Tool ids: `resource.action`, unique across the workspace as catalog names too."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from codegen.draft.extensions import wishes_of
from codegen.draft.naming.clashes import Clashes
from codegen.draft.naming.lexicon import lexicon_of
from codegen.draft.naming.name import Name
from codegen.draft.naming.namer import Namer
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.builtin import BUILT_IN_NAMES
from codegen.manifest.model import ToolId, catalog_name
from codegen.spec.model import Spec


def choose_ids(
    spec: Spec, system_name: str, vocabulary: Vocabulary, kept: Mapping[str, str], taken: Collection[str]
) -> dict[str, str]:
    """From `Operation.key` to tool id. `kept` ids stay; `taken` holds the lower-case catalog names in use."""
    kept = _with_wished_ids(spec, kept, taken)
    if all(operation.key in kept for operation in spec.operations):
        return {operation.key: kept[operation.key] for operation in spec.operations}
    lexicon = lexicon_of(vocabulary)
    namer = Namer(spec, system_name, lexicon)
    names = namer.names()
    spelt = Clashes(names, lexicon).settle()

    ours = {catalog_name(tool_id).lower() for tool_id in kept.values()}
    foreign = {*taken, *BUILT_IN_NAMES} - ours
    new = [name for name in names if name.operation.key not in kept]
    # A resource that another system has too takes this system's name, in all of its tools alike.
    shared = {_resource(spelt[name]) for name in new if catalog_name(spelt[name]) in foreign}
    for name in new:
        if _resource(spelt[name]) in shared:
            name.system = namer.system
            spelt[name] = name.spell()

    used = ours | foreign
    first_come = {catalog_name(spelt[name]): name for name in reversed(new)}
    ids = {n.operation.key: spelt[n] for key, n in first_come.items() if key not in used}
    used.update(first_come)
    numbers: Counter[str] = Counter()
    for name in new:
        if name.operation.key not in ids:
            free = (each for each in _other_spellings(name, numbers) if catalog_name(each) not in used)
            ids[name.operation.key] = tool_id = next(free)
            used.add(catalog_name(tool_id))
    return {op.key: kept.get(op.key) or ids[op.key] for op in spec.operations}


def _with_wished_ids(spec: Spec, kept: Mapping[str, str], taken: Collection[str]) -> dict[str, str]:
    """A name from an extension that is a tool id already is used as it stands, if it is free."""
    fixed = dict(kept)
    wished = [(op.key, name) for op in spec.operations if "." in (name := wishes_of(op).tool_name)]
    used = (
        {*taken, *BUILT_IN_NAMES, *(catalog_name(each).lower() for each in kept.values())}
        if wished
        else set()
    )
    for key, name in wished:
        if key not in fixed and catalog_name(name).lower() not in used:
            with suppress(msgspec.ValidationError):
                fixed[key] = msgspec.convert(name, ToolId)
                used.add(catalog_name(name).lower())
    return fixed


def _resource(tool_id: str) -> str:
    return tool_id.partition(".")[0]


def _other_spellings(name: Name, numbers: Counter[str]) -> Iterator[str]:
    """For a name whose spelling another tool already has. A number is the last resort."""
    if name.parents:
        yield replace(name, owners=name.owners | {len(name.parents) - 1}).spell()
    if name.route.version and not name.marks:
        yield replace(name, marks=name.route.version).spell()
    spelling = name.spell()
    while True:
        numbers[spelling] += 1
        yield replace(name, marks=(*name.marks, str(numbers[spelling] + 1))).spell()
