"""What is wrong in a spec, and which operations it touches.

Shared parts are read once, so each records its own flaws and the parts that use it.
"""

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from codegen.common.errors import Finding, InputError
from codegen.spec.source import Place, warning

T = TypeVar("T")

MAX_REASONS = 3
Part = Literal["Operation", "Parameter", "RequestBody", "Response"]

_CALLED = {
    "Operation": "The operation",
    "Parameter": "A parameter",
    "RequestBody": "The request body",
    "Response": "The response",
}


class PartFlaws:
    __slots__ = ("reasons", "users")

    def __init__(self) -> None:
        self.reasons: list[str] = []
        self.users: list[PartFlaws] = []


class Diagnostics:
    def __init__(self) -> None:
        self.current = PartFlaws()
        """The flaws of the operation or shared part that is being read."""
        self._warnings: dict[tuple[Place, str], Finding] = {}
        self._flawed: dict[str, list[PartFlaws]] = {}

    @property
    def warnings(self) -> list[Finding]:
        return list(self._warnings.values())

    def warn(self, place: Place, rule: str, message: str) -> None:
        if (place, message) not in self._warnings:
            self._warnings[place, message] = warning(place, rule, message)

    def add(self, place: Place, rule: str, reason: str, cure: str) -> None:
        """Warn, and record the reason as a flaw of the part that is being read."""
        self.warn(place, rule, f"{reason} {cure}")
        self._flawed.setdefault(reason, []).append(self.current)

    def use(self, part: PartFlaws) -> None:
        part.users.append(self.current)

    def within(self, part: PartFlaws, place: Place, read: Callable[[], T], otherwise: T) -> T:
        """Read one part. An unexpected error becomes a flaw of that part, and the result is `otherwise`."""
        outer, self.current = self.current, part
        try:
            return read()
        except (InputError, MemoryError):
            raise
        except Exception as error:  # a spec can hold any value in any place
            reason = f"Part of the spec has a shape that can't be read ({type(error).__name__})."
            self.add(place, "unreadable", reason, "Check it with an OpenAPI validator.")
            return otherwise
        finally:
            self.current = outer

    def propagate(self) -> None:
        """Give each flaw to every part that reaches it, up to `MAX_REASONS` for one part."""
        for reason in sorted(self._flawed):
            waiting: Iterable[PartFlaws] = self._flawed[reason]
            while waiting:
                reached = {
                    each for each in waiting if len(each.reasons) < MAX_REASONS and reason not in each.reasons
                }
                for part in reached:
                    part.reasons.append(reason)
                waiting = [user for part in reached for user in part.users]

    def malformed(self, part: Part, raw: Any, place: Place, *fields: str) -> None:
        """`fields` are the keys that stopped the reader; the rest may be in another version's shape."""
        # These are slow to import, so sound specs never do.
        from openapi_pydantic.v3 import v3_1
        from pydantic import ValidationError

        keys: tuple[Any, ...] = ()
        problem = "it has a shape that OpenAPI does not allow"
        try:
            getattr(v3_1, part).model_validate(raw)
        except ValidationError as error:
            for each in error.errors():
                if not each["loc"] or each["loc"][0] in fields:
                    keys = each["loc"][:1]
                    said = each["msg"].partition(" or instance of")[0].replace("dictionary", "mapping")
                    said = "is missing" if each["type"] == "missing" else said.removeprefix("Input ")
                    problem = f"{f'`{keys[0]}`' if keys else 'it'} {said}"
                    break
        name = raw.get("name") if part == "Parameter" and type(raw) is dict else None
        subject = f"The parameter {name[:80]}" if name and type(name) is str else _CALLED[part]
        cure = "Correct the spec, or mend it with an overlay."
        self.add((*place, *keys), "malformed-operation", f"{subject} is malformed: {problem}.", cure)
