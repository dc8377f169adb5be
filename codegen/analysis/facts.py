"""What is known about one operation. Its id, its risk and its description are all drafted from this."""

from functools import cached_property
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from codegen.analysis.boilerplate import MISFITS, opens_with_the_action
from codegen.analysis.evidence import Evidence
from codegen.analysis.phrases import Phrase
from codegen.analysis.routes import Route
from codegen.spec.model import Operation
from codegen.text.verbs import Kind, Verb
from codegen.text.words import Words

T = TypeVar("T")

Source = Literal["id", "path", "summary", "description", "method", "shape", "scope", "tag", "none"]
"""Where a fact was read. `shape` is the inputs, the result and the neighbouring operations."""
_MAY_RECORD = ("check", "verify", "validate", "test")
"""`checkAlert` may tick it off, and `verifyCode` may spend it."""
Effect = Literal["read", "write", "delete"]


class Fact(Struct, Generic[T], frozen=True):
    value: T
    source: Source
    certain: bool
    """False for a guess, which a draft must ask about or leave out."""
    word: str = ""
    """The evidence, as the spec spells it."""


class Facts(Struct, eq=False, dict=True):
    operation: Operation
    route: Route
    action: Fact[str]
    """A verb in its plain English form: `list`, `cancel`."""
    kind: Kind
    """The basic operation that the action stands for, or `other`."""
    effect: Fact[Effect]
    """What a plain call does. An argument such as `action=delete` may do more, which the risk accounts for."""
    resource: Fact[Words]
    """What is acted on, in the singular. Empty if the spec doesn't say."""
    parents: tuple[Words, ...]
    """What the resource belongs to, the nearest last."""
    needs_parent: bool
    """The resource means little without its nearest parent: `order_status`."""
    manner: Words
    """How the action is done: `bulk`, `partial`."""
    qualifier: Words
    """What follows the verb in a name: `by status`, `current`."""
    returns_list: bool
    """The result's schema is a list, or holds one inside wrappers such as `data`."""
    verbs: list[Verb]
    """The action's verb, then any other that a text credibly gives. Risk follows the gravest."""
    things: list[Words]
    """What the path names, the nearest last."""
    evidence: Evidence
    """All that was read, believed or not."""

    @property
    def is_plain_read(self) -> bool:
        """It reads, and more than its method says so. `GET /github/link` may well link."""
        it = self.evidence
        if self.effect.value != "read" or not self.effect.certain or self.action.value in _MAY_RECORD:
            return False
        if not it.is_safe:  # a POST that "gets" a checkout session has opened one
            return self.returns_list or self.kind in ("list", "search")
        is_record = bool(it.last.keys and it.here.methods)
        return self.action.source != "method" or self.returns_list or it.ends_in_a_plural or is_record

    @cached_property
    def summary_fits(self) -> bool:
        """False if unrelated operations share the summary, or its verb contradicts the action."""
        return self._fits(self.operation.summary, self.evidence.summary)

    @cached_property
    def description_fits(self) -> bool:
        text, it = self.operation.description, self.evidence
        return (
            bool(it.section)
            or opens_with_the_action(text, self.verbs[0], it)
            or self._fits(text, it.description)
        )

    def _fits(self, text: str, phrase: Phrase) -> bool:
        return not text or not MISFITS.first(text, phrase, self.verbs[0], self.evidence)
