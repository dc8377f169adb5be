"""The learned overlay as a file that grows. It is changed in place, so what a person wrote in it stays."""

from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from codegen.common.data import JsonObject, Keys, as_list, as_map
from codegen.common.errors import InputError
from codegen.manifest.documents import Document
from codegen.manifest.plan import Plan
from codegen.manifest.proposals import SCHEMA_KEY
from codegen.spec.overlay import ADDS_ONLY
from codegen.yamlio.edit import rewrite
from codegen.yamlio.write import dump

_HEADER = """\
# What gen learn and gen probe saw that the spec does not say. Review it like any other change.
# You can edit it: later runs only add to it. Where the spec says something itself, the spec wins.
"""


class Address(NamedTuple):
    """A place in the spec: an action's JSONPath target, and the keys from there."""

    target: str
    keys: Keys = ()

    def child(self, *keys: str | int) -> "Address":
        return Address(self.target, (*self.keys, *keys))


ROOT = Address("$")


def quoted(key: str) -> str:
    escaped = "".join(
        f"\\{each}" if each in "\\'" else each if each >= " " else f"\\u{ord(each):04x}" for each in key
    )
    return f"'{escaped}'"


def json_path(keys: Keys) -> str:
    def step(key: str | int) -> str:
        if isinstance(key, int):
            return f"[{key}]"
        return f".{key}" if key.isascii() and key.isidentifier() else f"[{quoted(key)}]"

    return "$" + "".join(map(step, keys))


class LearnedOverlay:
    def __init__(self, path: Path, system_name: str) -> None:
        self.path = path
        self._document = Document.read(path) if path.exists() else None
        info = {"title": f"Learned from calls to {system_name}", "version": "1"}
        fresh: JsonObject = {"overlay": "1.1.0", "info": info, ADDS_ONLY: True, "actions": []}
        self._saved: JsonObject = self._document.data if self._document else fresh
        self._data = deepcopy(self._saved)
        if not isinstance(self._data.get("actions"), list):
            raise InputError(
                "has no list of `actions`. Restore it, or delete the file and learn again.", path
            )
        self._updates: dict[str, JsonObject] = {}
        for action in map(as_map, self._data["actions"]):
            if isinstance(action.get("update"), dict):
                self._updates.setdefault(str(action.get("target")), action["update"])

    def get(self, address: Address) -> JsonObject:
        """Empty if the overlay has nothing there."""
        node: Any = self._updates.get(address.target)
        for key in address.keys:
            node = as_map(node).get(key) if isinstance(key, str) else next(iter(as_list(node)[key:]), None)
        return as_map(node)

    def edit(self, address: Address) -> JsonObject:
        """The mapping at the address, made if need be, to be changed in place."""
        if address.target not in self._updates:
            self._updates[address.target] = {}
            self._data["actions"].append({"target": address.target, "update": self._updates[address.target]})
        node: Any = self._updates[address.target]
        for key in address.keys:
            node = node.setdefault(key, {}) if isinstance(node, dict) else node[key]
            if not isinstance(node, dict | list):
                raise InputError(f"{key} should be a mapping, in the action for {address.target}.", self.path)
        return as_map(node)

    def add(self, address: Address, **values: Any) -> None:
        """Set the keys that are not set yet."""
        for key, value in values.items():
            self.edit(address).setdefault(key, value)

    def propose(self, address: Address, key: str, value: Any, reason: str) -> JsonObject:
        """Put a proposed answer beside a question, unless one stands there. Returns the one that stands."""
        proposal = {"value": value, "source": "traffic", "reason": reason}
        return as_map(self.edit(address.child(SCHEMA_KEY)).setdefault(key, proposal))

    def withdraw(self, address: Address, key: str, code: str | None = None) -> None:
        """Take back a proposal, or its part about one code, that has become a fact."""
        proposals = self.get(address.child(SCHEMA_KEY))
        if key not in proposals:
            return
        codes = as_map(as_map(proposals[key]).get("value"))
        codes.pop(code or "", None)
        if code is None or not codes:
            del proposals[key]
        if not proposals:
            del self.edit(address)[SCHEMA_KEY]

    @property
    def is_changed(self) -> bool:
        return self._data != self._saved

    @property
    def text(self) -> str:
        if self._document is None:
            return _HEADER + dump(self._data)
        return rewrite(self._document.text, self._data)

    def plan(self, plan: Plan) -> None:
        if self._document is None:
            plan.create(self.path.parent, self.path.name, self.text.encode())
        else:
            plan.changed[self.path] = self._document.text, self.text
