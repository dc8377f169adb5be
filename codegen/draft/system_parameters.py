"""Parameters that belong to the system and not to a tool: tracing, constants and undeclared credentials.

Taking a real parameter from the model is the worse mistake, so a rule needs a telling name or a constant
value, and must recur.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from codegen.common.data import JsonObject, Schema, fixed_values
from codegen.draft.credentials import variable_name
from codegen.draft.text import has_any
from codegen.draft.wordlists import SystemWords, word_set
from codegen.manifest.paging import PAGING_SIGNS
from codegen.spec.model import Operation, Spec
from codegen.text.words import folded

_FEWEST_USES = 3
_FEWEST_CONSTANT_USES = 5

Use = tuple[Operation, bool, Schema]
"""An operation that has the parameter, whether it requires it, and its schema there."""


class RuleDrafter:
    def __init__(self, spec: Spec, system_name: str, words: SystemWords) -> None:
        self._spec = spec
        self._system_name = system_name
        self._words = words
        self._variables: dict[str, str] = {}
        self._certain = word_set(words.credentials)
        self._likely = word_set(words.likely_credentials)
        self._secrets = self._certain | self._likely | word_set(words.possible_credentials)
        self._hidden: dict[str, frozenset[str]] = {
            place: word_set(names) for place, names in words.hidden.items()
        }

    def rules(self, declared: JsonObject) -> JsonObject:
        """The system's `parameters`. `declared` holds the addresses that its credentials fill."""
        uses: dict[str, list[Use]] = defaultdict(list)
        spellings: dict[str, str] = {}
        for operation in self._spec.operations:
            for address, required, schema in self._candidates(operation):
                uses[spellings.setdefault(comparable(address), address)].append((operation, required, schema))
        by_name: dict[str, list[Use]] = defaultdict(list)
        for address, found in uses.items():
            by_name[folded(address.partition(".")[2])] += found
        rules = {}
        for address in sorted(uses):
            place, _, name = address.partition(".")
            if comparable(address) not in declared:
                rules[address] = self._rule(place, name, uses[address], by_name[folded(name)])
        return {address: rule for address, rule in rules.items() if rule}

    def _candidates(self, operation: Operation) -> Iterator[tuple[str, bool, Schema]]:
        for each in operation.parameters:
            name, place = folded(each.name), each.location
            if (
                name in self._secrets
                or name in self._hidden.get(place, ())
                or (each.required and place != "path")
            ):
                yield f"{place}.{each.name}", each.required, each.schema
        if operation.body:
            schema = self._spec.resolve(operation.body.schema)
            for name, field in schema.get("properties", {}).items():
                if folded(name) in self._secrets and isinstance(field, dict):
                    yield f"body.{name}", name in schema.get("required", ()), field

    def _rule(self, place: str, name: str, uses: list[Use], namesakes: list[Use]) -> JsonObject | None:
        total = len(self._spec.operations)
        if self._is_credential(place, folded(name), uses, namesakes):
            if all(operation.security and not required for operation, required, _ in namesakes):
                return {"action": "hide"}  # one more way to sign in, beside the declared one
            variable = self._variables.setdefault(
                folded(name).removeprefix("x"), variable_name(self._system_name, name)
            )
            return {"action": "credential", "env": variable}
        if folded(name) in self._hidden.get(place, ()):
            sign = self._words.hidden_if_described.get(folded(name), "")
            fitting = [use for use in uses if sign in use[2].get("description", "").lower()]
            if len(fitting) == len(uses) and sum(not required for _, required, _ in uses) >= _FEWEST_USES:
                return {"action": "hide"}
        if len(uses) >= max(_FEWEST_CONSTANT_USES, total / 2):
            values = [_only_value(self._spec.resolve(schema)) for _, _, schema in uses]
            if values[0] is not None and values.count(values[0]) == len(values) == self._count(place, name):
                return {"action": "fix", "value": values[0]}
        return None

    def _count(self, place: str, name: str) -> int:
        """Optional uses too, which a rule would also fix."""
        parameters = (each for operation in self._spec.operations for each in operation.parameters)
        return sum(each.location == place and each.name.lower() == name.lower() for each in parameters)

    def _is_credential(self, place: str, name: str, uses: list[Use], namesakes: list[Use]) -> bool:
        if name not in self._secrets:
            return False
        total = len(self._spec.operations)
        is_everywhere = len({id(operation) for operation, _, _ in namesakes}) * 2 > total
        recurs = is_everywhere and len(namesakes) >= _FEWEST_USES
        if place == "body" and len(uses) < len(namesakes):
            elsewhere = Counter(id(operation) for operation, _, _ in namesakes)
            if any(elsewhere[id(operation)] > 1 for operation, _, _ in uses):
                return False  # sent beside the credential, so it is something else
        if place == "path" and any(operation.security for operation, _, _ in uses):
            return False  # there it names a record, and something else signs in
        if name in self._certain:
            return place == "header" or recurs or (is_everywhere and place == "query")
        text = "\n".join({schema.get("description", "").lower() for _, _, schema in uses})
        says_so = has_any(text, self._words.credential_signs)
        if not says_so and has_any(text, (*PAGING_SIGNS, *self._words.paging_signs)):
            return False
        if name in self._likely and place == "header":
            return says_so or len(uses) >= _FEWEST_USES or len(uses) == total
        return recurs and (says_so or (name in self._likely and place != "path"))


def comparable(address: str) -> str:
    """Headers' names have no letter case."""
    return address.lower() if address.startswith("header.") else address


def _only_value(schema: Schema) -> Any:
    values = fixed_values(schema)
    return values[0] if len(values) == 1 else None
