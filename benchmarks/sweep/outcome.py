"""What one spec came to."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Outcome:
    spec: str
    counts: Counter[str] = field(default_factory=Counter)
    cases: list[tuple[str, str]] = field(default_factory=list)
    """The kind and the details of each fault or ugly outcome."""

    def note(self, kind: str, details: object) -> None:
        self.counts[kind] += 1
        self.cases.append((kind, str(details)))
