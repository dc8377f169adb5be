"""One observed call, whether a HAR file recorded it or `gen probe` made it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from codegen.common import media
from codegen.manifest.replies import DATA_NAMES

MAX_DEPTH = 16
"""Values that are nested deeper are not looked at."""
CONTAINERS = frozenset({*DATA_NAMES, "list", "records", "items"})
"""A wrapper or a page holds different things under these keys for each operation."""
Segments = tuple[str, ...]

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Url(NamedTuple):
    origin: str
    """Without a user name or password."""
    segments: Segments
    """Decoded. A path that ends in a slash has an empty last segment."""
    query: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Url | None":
        """None unless it is a whole HTTP address."""
        try:
            parts = urlsplit(text)
            host, port = parts.hostname, parts.port
        except ValueError:
            return None
        if parts.scheme not in _DEFAULT_PORTS or not host:
            return None
        origin = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}"
        if port not in (None, _DEFAULT_PORTS[parts.scheme]):
            origin += f":{port}"
        return cls(origin, split_path(parts.path), tuple(parse_qsl(parts.query, keep_blank_values=True)))


def split_path(path: str) -> Segments:
    """Without matrix parameters, such as `;jsessionid=...`."""
    segments = [unquote(each.partition(";")[0]) for each in path.split("/") if each]
    return (*segments, "") if segments and path.endswith("/") else tuple(segments)


class PathMatch(NamedTuple):
    path: str
    """The template, as the spec writes it."""
    values: dict[str, str]


class Payload(NamedTuple):
    media_type: str
    data: Any = None
    """None where the body is no data, or was not recorded."""

    @property
    def is_form(self) -> bool:
        return self.media_type in (media.FORM, media.MULTIPART)


class Upload:
    """Stands for a file among the fields of a form."""


@dataclass(frozen=True, slots=True)
class RecordedCall:
    method: str
    url: Url
    request_headers: Mapping[str, str]
    """Header names are in lower case."""
    body: Payload | None
    status: int
    reply_headers: Mapping[str, str]
    reply: Payload
    match: PathMatch | None = None
    """Set where the caller knows which operation it called."""

    @property
    def is_ok(self) -> bool:
        """By its HTTP status. A wrapper may still say that it failed."""
        return 200 <= self.status < 300 or self.status == 304

    def inputs(self) -> dict[str, Any]:
        """The query's parameters and the body's own fields."""
        fields = self.body.data if self.body and isinstance(self.body.data, dict) else {}
        return dict(self.url.query) | fields


class Script(NamedTuple):
    """The source of a web page's script, which spells out the routes that the page calls."""

    text: str


def scalars(data: Any, depth: int, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """The texts and whole numbers within `depth` keys, as text. Lists are passed through."""
    for each in data if isinstance(data, list) else (data,):
        if type(each) in (str, int):
            yield keys, str(each)
        elif isinstance(each, dict) and len(keys) < depth:
            for key, value in each.items():
                yield from scalars(value, depth, (*keys, key))
