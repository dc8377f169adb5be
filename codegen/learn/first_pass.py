"""The first pass over the traffic: which host and operations it went to, and which texts in it are data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from codegen.common.errors import InputError
from codegen.common.printing import listed
from codegen.draft.wrapper import WrapperRecogniser
from codegen.learn.calls import RecordedCall, Script, Segments, Url, scalars
from codegen.learn.paths import MAX_SEGMENTS, PathMatcher
from codegen.learn.privacy import PrivacyFilter, last_word
from codegen.learn.wrapper import WrapperEvidence
from codegen.manifest.replies import Wrapper

MAX_ADDRESSES = 100_000
_LONGEST_PREFIX = 4
_LONGEST_ID = 200
_MOST_HOSTS_SHOWN = 5
_MOST_MATCHED = 2000
_OWN_SITE_WEIGHT = 5


class BaseUrl(NamedTuple):
    """The address that the system's paths start from."""

    origin: str
    prefix: Segments = ()

    def below(self, url: Url) -> Segments | None:
        """The rest of the path, if the address is the system's."""
        head = tuple(each.lower() for each in url.segments[: len(self.prefix)])
        is_within = url.origin == self.origin and head == tuple(map(str.lower, self.prefix))
        return url.segments[len(self.prefix) :] if is_within else None


class FirstPass:
    def __init__(self, privacy: PrivacyFilter, recogniser: WrapperRecogniser, stated: Wrapper | None) -> None:
        self._privacy, self._stated = privacy, stated
        self.requests: dict[str, dict[tuple[str, Segments], bool]] = defaultdict(dict)
        """By origin, in the order of first use: each method and path, and whether it ever succeeded."""
        self.wrappers: dict[str, WrapperEvidence] = defaultdict(lambda: WrapperEvidence(recogniser))
        self.sent: set[str] = set()
        """The values that calls sent in a path or as an identifier."""
        self.echoed: set[str] = set()
        """The path segments that the reply to their own call gave back as an identifier."""

    def add(self, traffic: Iterable[RecordedCall | Script]) -> None:
        for seen in traffic:
            self._privacy.note(seen)
            if isinstance(seen, RecordedCall) and len(seen.url.segments) <= MAX_SEGMENTS:
                self._add_call(seen)

    def _add_call(self, call: RecordedCall) -> None:
        url, identifiers = call.url, self._privacy.identifier_fields
        requests = self.requests[url.origin]
        if call.match is None:
            key = call.method, url.segments
            requests[key] = call.is_ok or requests.get(key, False)
        if len(requests) > MAX_ADDRESSES or len(self.sent) > 4 * MAX_ADDRESSES:
            raise InputError(
                f"the traffic goes to more than {MAX_ADDRESSES:,} addresses. Learn from less at a time."
            )
        self.wrappers[url.origin].add(call, self._stated)
        self.sent.update(url.segments)
        for keys, value in scalars(call.inputs(), 1):
            if last_word(keys[0]).removesuffix("s") in identifiers and len(value) <= _LONGEST_ID:
                self.sent.add(value)
        if isinstance(call.reply.data, dict):
            path = f"/{'/'.join(url.segments)}/"
            record = {key: each for key, each in call.reply.data.items() if not isinstance(each, list)}
            for keys, value in scalars(record, 2):
                if value and f"/{value}/" in path and last_word(keys[-1]) in identifiers:
                    self.echoed.add(value)

    def find_base(self, stated: Iterable[Url], prefix: Segments, matcher: PathMatcher | None) -> BaseUrl:
        """`stated` are the system's own addresses, and `prefix` its spec's base path. A recording is often made
        on another host, or behind a proxy, so the spec's operations are then looked for on every host."""
        if not self.requests:
            raise InputError(
                "the recording holds no API calls, only pages and assets. Record while the page loads data."
            )
        own = [
            BaseUrl(url.origin, tuple(filter(None, url.segments)))
            for url in stated
            if url.origin in self.requests
        ]
        if matcher is None:
            return own[0] if own else BaseUrl(self._busiest_origin())
        candidates = [*own, *(BaseUrl(origin, prefix) for origin in self.requests)]
        for origin, requests in self.requests.items():
            prefixes = Counter(
                path[:length] for _, path in requests for length in range(min(len(path), _LONGEST_PREFIX))
            )
            candidates += [BaseUrl(origin, each) for each, _ in prefixes.most_common(2 * _LONGEST_PREFIX)]
        counts = {base: self._operations_called(base, matcher) for base in dict.fromkeys(candidates)}
        best = next((base for base in own if counts[base]), max(counts, key=lambda base: counts[base]))
        if counts[best]:
            return best
        if own:
            return own[0]
        hosts = listed(list(self.requests)[:_MOST_HOSTS_SHOWN], len(self.requests))
        raise InputError(
            f"no recorded call is one of the system's. The calls went to {hosts}. Give --base-url."
        )

    def _busiest_origin(self) -> str:
        """Of the site that was called first, since a page may call an analytics service more than its own API."""
        site = _site(next(iter(self.requests)))
        counts = {origin: len(requests) for origin, requests in self.requests.items()}
        return max(
            counts, key=lambda origin: counts[origin] * (_OWN_SITE_WEIGHT if _site(origin) == site else 1)
        )

    def _operations_called(self, base: BaseUrl, matcher: PathMatcher) -> int:
        found = set()
        for method, path in list(self.requests[base.origin])[:_MOST_MATCHED]:
            rest = base.below(Url(base.origin, path))
            if rest and (match := matcher.match(method, rest)) and len(match.values) < len(rest):
                found.add((method, match.path))
        return len(found)


def _site(origin: str) -> list[str]:
    return re.sub(r":\d+$", "", origin.partition("//")[2]).split(".")[-2:]
