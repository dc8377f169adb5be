"""The values that the gateway sends itself, and keeping a model's arguments away from them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast
from urllib.parse import unquote

from codegen.common.errors import InputError
from codegen.gateway.caller import Caller
from codegen.gateway.errors import ForwardingError, bad_argument
from codegen.manifest.model import Argument, InjectedValue, Place
from codegen.manifest.tool import Tool
from codegen.schema.shapes import Shape
from codegen.text.words import folded


def secret(variable: str | None) -> str | None:
    return (os.environ.get(variable, "").strip() or None) if variable else None


@dataclass(frozen=True, slots=True)
class InjectedParameter:
    """A hidden parameter, or one that a rule of the system takes out of every tool."""

    name: str
    argument: Argument | None
    """None for one that only a stub uses."""
    source: InjectedValue
    shape: Shape
    env: str | None = None

    def value(self, caller: Caller) -> Any:
        """None if nothing is to be sent."""
        if self.source.caller is None:
            return secret(self.env) or self.source.value
        fact = caller.fact(self.source.caller)
        if fact and ("string" in self.shape.types or self.shape.types.isdisjoint(("integer", "number"))):
            return fact
        if fact and fact.isascii() and fact.isdigit():
            return int(fact)
        raise ForwardingError(
            "PERMISSION_DENIED",
            f"This tool needs the caller's {self.source.caller}, and their sign-in gives none that fits.",
            "Do not retry, and do not try to supply it as an argument. Tell the user to ask an administrator.",
        )


def injected_parameters(tool: Tool, parameters: Shape) -> list[InjectedParameter]:
    manifest = tool.manifest
    injected = [
        InjectedParameter(name, manifest.http.arguments.get(name), source, parameters.at((name,)))
        for name, source in manifest.hidden.items()
    ]
    rules = {address.lower(): rule for address, rule in tool.system.parameters.items()}
    for address in manifest.http.system_arguments:
        rule = tool.system.parameters.get(address) or rules.get(address.lower())
        if rule is None:
            raise InputError(f"{address} has lost its rule in the system's file. Run gen manifests.")
        place, _, name = address.partition(".")
        source = InjectedValue() if rule.action == "hide" else rule
        argument = Argument(place=cast(Place, place), name=name)
        env = None if rule.action == "hide" else rule.env
        injected.append(InjectedParameter(address, argument, source, parameters.at((address,)), env))
    return injected


class ReservedNames:
    """Refuses a key, made up by the model inside an object, that a server could read as one of ours.

    Servers merge the query with the body, ignore case, and read `a.b`, `a_b` and `a[]` loosely.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(map(folded, names))

    def check(self, parameter: str, keys: Iterable[str]) -> None:
        for key in map(unquote, keys):
            path = key.partition("\x00")[0].split("[")
            starts = (folded("".join(path[: end + 1])) for end in range(min(len(path), 8)))
            if key.strip() == "_method" or not self._names.isdisjoint(starts):
                raise bad_argument(
                    parameter, f"may not set {key[:80]}, which the gateway controls; leave it out"
                )
