"""The tools that a description may send the model to."""

from collections.abc import Mapping

from msgspec import Struct

from codegen.draft.extensions import wishes_of
from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.route import Step, routes_of
from codegen.spec.model import Operation, Spec


class Listing(Struct, eq=False):
    """An operation, and what its tool id says of it."""

    operation: Operation
    tool_id: str
    resource: Words
    action: Words
    verb: str
    kind: str
    """`get`, `list`, `search`, `create`, `update`, `delete`, or else the verb."""
    steps: tuple[Step, ...]
    is_offered: bool


def listings(spec: Spec, ids: Mapping[str, str], lexicon: Lexicon) -> dict[str, Listing]:
    """By `Operation.key`."""
    routes = routes_of(lexicon)
    found = {}
    for operation in spec.operations:
        key = operation.key
        resource, _, rest = ids[key].lower().rpartition(".")
        action = tuple(rest.split("_"))
        verb = action[1] if action[0] in lexicon.manners and len(action) > 1 else action[0]
        found[key] = Listing(
            operation,
            ids[key],
            tuple(resource.replace(".", "_").split("_")),
            action,
            verb,
            lexicon.kinds.get(verb, verb),
            routes.of(operation.path).steps,
            not operation.deprecated and not wishes_of(operation).switched_off_by,
        )
    return found
