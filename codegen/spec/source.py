"""One file of a spec, and places in it. A file in another format is named for what it is."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegen.common.data import as_map
from codegen.common.errors import Finding, InputError, shown
from codegen.common.files import decode, read_bytes
from codegen.yamlio import read as yaml_read
from codegen.yamlio.parsed import MAX_BYTES, TOO_LARGE, scalar
from codegen.yamlio.read import JsonPieces

if TYPE_CHECKING:
    from codegen.yamlio.positions import Outline

Place = tuple[Any, ...]
"""A `Source`, then the keys from its root to one value."""
Found = tuple[Any, Place]
"""A value as the spec has it, and where."""
_Prepared = tuple[str, JsonPieces]
_NOT_A_SPEC = "is not an OpenAPI or Swagger spec"
_CONVERT = "Convert it to OpenAPI first."
_BY_TEXT = (
    (
        r"(?s)<.*(?:xmlsoap\.org|w3\.org/ns)/wsdl",
        "it is WSDL, and SOAP is not drafted. Describe a REST front for the service, or write each call "
        "as a tool of your own with gen new.",
    ),
    (r"(?s)<.*<edmx:Edmx", "it is OData metadata. Convert it to OpenAPI first, as with odata-openapi."),
    (
        r"(?i)<(?:!doctype html|html|head|body|!--)",
        "it is a web page. Give the JSON or YAML that the page loads, often /openapi.json or /v3/api-docs.",
    ),
    (r"<\?xml", "it is XML. Give the spec as JSON or YAML."),
    (r"#%RAML", f"it is RAML. {_CONVERT}"),
)
_POSTMAN = (
    "it is a Postman collection. Convert it to OpenAPI first, as with postman-to-openapi, or record a run "
    "of it as a HAR file for gen learn."
)
_BY_KEY = {
    "log": "it is a HAR recording. Learn from it with gen learn FILE --system NAME.",
    "item": _POSTMAN,
    "collection": _POSTMAN,
    "asyncapi": f"it is AsyncAPI. {_CONVERT}",
    "swaggerVersion": f"it is Swagger 1. {_CONVERT}",
    "overlay": "it is an Overlay. Give it with --overlay, beside its spec.",
}


class Source:
    def __init__(
        self, address: Path | str, content: bytes | None = None, prepared: _Prepared | None = None
    ) -> None:
        """`address` is a file, or the URL that `content` came from."""
        self.address, self.content, converted = address, _content(address, content), None
        if prepared:
            self.text, converted = prepared
        quick = None if converted else yaml_read.quick_json(self.content)
        self.is_json = bool(quick or yaml_read.is_json(self.text))
        if not self.is_json and (start := self.text[:20_000].lstrip()).startswith(("<", "#%")):
            for sign, what in _BY_TEXT:
                if re.match(sign, start):
                    raise InputError(f"{_NOT_A_SPEC}: {what}", address)
        parsed = quick or yaml_read.load(self.text, address, lenient=True, converted=converted)
        self.data, self.aliased, self.repeats = parsed.data, parsed.aliased, parsed.repeats
        self._root = parsed.root

    @cached_property
    def text(self) -> str:
        return decode(self.content, self.address)

    @cached_property
    def outline(self) -> "Outline":
        from codegen.yamlio.positions import Outline

        return Outline(self.text, self._root)

    @cached_property
    def has_capital_null(self) -> bool:
        """Whether an enum may hold the word NULL, which YAML reads as no value."""
        return not self.is_json and bool(re.search(r"N(?<=[ \[,]N)(?:ULL|ull) *[,\]#\r\n]", self.text))


def prepare_source(path: Path, content: bytes | None) -> Callable[[], Source]:
    """Read the file, and do the part of parsing it that the cores can share. The result does the rest, once."""
    content = _content(path, content)
    if content[:100].removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
        return cache(partial(Source, path, content))
    text = decode(content, path)
    return cache(partial(Source, path, content, (text, yaml_read.in_pieces(text))))


def _content(address: Path | str, content: bytes | None) -> bytes:
    file = Path(address)
    if (len(content) if content is not None else file.stat().st_size if file.is_file() else 0) > MAX_BYTES:
        raise InputError(TOO_LARGE, address)
    return read_bytes(file) if content is None else content


def warning(place: Place, rule: str, message: str) -> Finding:
    line, column = place[0].outline.locate(place[1:])
    return Finding(shown(place[0].address), line, column, rule, message, "warning")


def refusal(place: Place, message: str) -> InputError:
    return InputError(message, place[0].address, *place[0].outline.locate(place[1:]))


def spelt(value: bool | float | None, place: Place) -> str:
    """A number or boolean that should have been text, as its author wrote it: `1.10`, `1e3`, `True`."""
    written = None if place[0].is_json else place[0].outline.find(place[1:]).text
    # An overlay may have put another value in the place.
    return written if written and scalar(written) == value else json.dumps(value)


def sequence(value: Any) -> list[Any]:
    """A list; one value written in place of a list counts as a list of it."""
    return value if type(value) is list else [] if value is None else [value]


def text_of(value: Any) -> str:
    return value if type(value) is str else str(value) if type(value) in (int, float) else ""


def is_true(value: Any) -> bool:
    """True, also as YAML 1.1 and careless generators write it."""
    return value is True or (type(value) is str and value.lower() in ("true", "yes"))


def check_is_spec(root: Source) -> None:
    data = as_map(root.data)
    key = "openapi" if "openapi" in data else "swagger"
    if key in data:
        if not re.match(r"v?[23](?:\.|$)", version := text_of(data[key]).strip()):
            cure = "Convert the spec to Swagger 2.0 or OpenAPI 3.0 to 3.2."
            raise refusal((root, key), f"{key} {version[:20]} can't be read. {cure}")
    elif not any(path.startswith("/") for path in as_map(data.get("paths"))):
        other = "it has no `openapi` or `swagger` key. Give the spec's root file."
        what = next((words for key, words in _BY_KEY.items() if key in data), other)
        what = "it is empty. Check how it was made." if root.data is None else what
        raise InputError(f"{_NOT_A_SPEC}: {what}", root.address)
