"""A path as a row of named steps, whether it is REST, RPC, OData or a Google custom method."""

import re
from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from codegen.analysis.lexicon import Lexicon
from codegen.common.patterns import pattern
from codegen.common.routes import PLACEHOLDER, in_braces, placeholder_name
from codegen.text.words import Words

_SAP_PREFIX = r"(?<![A-Z])[ACIZ]_(?=[A-Z][a-z])|^to_(?=[A-Z])"
"""SAP marks an entity set with `A_` and a navigation with `to_`."""
LONGEST_SEGMENT = 300

_VERSION = re.compile(r"[vV]\d+(?:[._]\d+)*(?:p\d+)?(?:(?:alpha|beta)\d*)?|(?:alpha|beta)\d*|\d[\d._-]*")
_EXTENSION = (
    r"(?i)\.(?:json|xml|atom|rss|html?|php|aspx?|ashx|do|action|jsp|cgi|csv|pdf|txt|zip|png|gpg|css|js)$"
    r"|(?<=.)\.?\{\w*(?:format|extension|content_type)\w*\}$"
)
_KEY = re.compile(r"\([^(){]*\{[^()]*\)|\{[^{}]*\}")
_DEEPEST = 50
_DOMAINS = (".io", ".com", ".org", ".net")
_CLASS_SUFFIXES = ("api", "controller", "management", "manage", "mgmt")


class Step(Struct, frozen=True):
    words: Words
    keys: tuple[str, ...] = ()
    """The variables that follow the words and pick one record."""
    is_method: bool = False
    """Written as a method of what comes before: `chat.postMessage`, `jobs/{id}:pause`."""
    location: str = ""
    """The path up to these words, with one spelling for `/pets/{id}/`, `/pets/:petId` and `/pets({key})`."""


class Route(Struct, frozen=True):
    steps: tuple[Step, ...] = ()
    version: Words = ()
    words: frozenset[str] = frozenset()
    """Every word of the path, those of its variables too."""
    location: str = ""


def is_version(text: str) -> bool:
    return _VERSION.fullmatch(text) is not None


class Routes:
    """Paths share their beginnings and their segments, so each of those is read once."""

    def __init__(self, lexicon: Lexicon, words: Callable[[str], Words]) -> None:
        self._lexicon, self._words = lexicon, words
        self.of = cache(self._route)
        self._prefix = cache(self._read_prefix)
        self._segment = cache(self._read_segment)

    def _route(self, path: str) -> Route:
        plain, _, rest = in_braces(path).partition("{?")[0].replace("?", "#").partition("#")
        if plain.count("/") > _DEEPEST:  # absurd, and would recurse as deep
            plain = "/".join(plain.split("/")[-_DEEPEST:])
        route = self._prefix(plain.rstrip("/"))
        if not rest:
            return route
        # `#Action=RunInstances` and `?method=order.get` name the operation; a bare `#daily` only tells it apart.
        for key, _, value in (pair.partition("=") for pair in rest.split("&")):
            if not self._lexicon.operation_keys.isdisjoint(self._words(key)):
                name = value.rpartition(".")[2] if key.endswith("Target") else value
                route = self._extended(route, name, is_method=True)
        return replace(route, words=route.words.union(self._words(rest)))

    def _read_prefix(self, path: str) -> Route:
        before, _, segment = path.rpartition("/")
        return self._extended(self._prefix(before) if before else Route(), segment)

    def _extended(self, route: Route, segment: str, *, is_method: bool = False) -> Route:
        own, steps = self._segment(segment[:LONGEST_SEGMENT]), route.steps
        location = route.location + own.location
        if steps and "{" not in segment and self._only_groups(steps[-1], own):
            steps = steps[:-1]
        for step in own.steps:
            if not step.words:
                last = steps[-1] if steps else step
                keys = last.keys + step.keys if steps else step.keys
                steps = (*steps[:-1], Step(last.words, keys, False, last.location))
            elif steps or not self._lexicon.path_filler.issuperset(step.words):
                at = route.location + step.location if step.location else ""
                steps += (Step(step.words, (), step.is_method or is_method, at),)
        return Route(steps, route.version + own.version, route.words.union(own.words), location)

    def _only_groups(self, last: Step, following: Route) -> bool:
        """Whether a step is a prefix, as in `/user/api/v1` and `/vms/{id}/actions/stop`, and not a thing."""
        words = following.words
        if last.words == ("api",):  # but `/system/api/list`
            return bool(following.version) or len(words) > 1 or any(map(self._lexicon.is_plural, words))
        return last.location.endswith(("}/action", "}/actions")) and any(map(self._lexicon.verb, words))

    def _read_segment(self, segment: str) -> Route:
        """Each variable comes as a step with no words."""
        segment = with_2fa_spelt_out(segment)
        words = self._words(segment)
        if is_version(segment):
            return Route((), words, frozenset(words), "/" + segment)
        if not segment.replace("-", "").isalnum():
            segment = (
                pattern(_EXTENSION).sub("", segment) if "." in segment or "{" in segment[1:] else segment
            )
            segment = without_sap_prefix(segment.removeprefix("microsoft.graph."))
            segment = segment.partition(".")[0] if segment.endswith(_DOMAINS) else segment
        location = "/" + (_KEY.sub("/{}", segment).lstrip("/") if "{" in segment else segment)
        name, _, arguments = segment.partition("(")
        pieces = PLACEHOLDER.split(name)
        for variable in PLACEHOLDER.findall(arguments):
            pieces += [variable, ""]
        steps = []
        for position, piece in enumerate(pieces):
            if position % 2:
                steps.append(Step((), (placeholder_name(piece),)))
            elif piece:
                steps += self._literal_steps(piece, location.removesuffix("/{}"))
        return Route(tuple(steps), (), frozenset(words), location)

    def _literal_steps(self, text: str, location: str) -> list[Step]:
        before, mark, last = text.replace(":", ".").rpartition(".")
        is_method = bool(mark) and not last[:1].isupper()  # but not `Microsoft.Compute`
        words = self._words(last)
        if len(words) > 1 and (is_version(words[-1]) or (not mark and self._names_a_class(words))):
            words = words[:-1]
        steps = (Step(self._words(before) if is_method else ()), Step(words, (), is_method, location))
        return [step for step in steps if step.words]

    def _names_a_class(self, words: Words) -> bool:
        """`ProductsApi`, but not `getApi` or `open-api`."""
        return words[-1] in _CLASS_SUFFIXES and not self._lexicon.verb(words[0])


def without_sap_prefix(name: str) -> str:
    return pattern(_SAP_PREFIX).sub("", name) if "_" in name and not name.islower() else name


def with_2fa_spelt_out(name: str) -> str:
    """Its digit would join the word before it."""
    return pattern(r"2(?:fa|Fa|FA)").sub("TwoFactor", name) if "2" in name else name
