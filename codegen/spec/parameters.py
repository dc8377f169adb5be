"""Parameters of every version. Each shape is accepted in any spec, since half-converted ones mix them."""

import re
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from codegen.common import media
from codegen.common.data import Schema, as_map, types_of
from codegen.common.routes import in_braces, placeholder_name
from codegen.spec.composition import is_composed
from codegen.spec.diagnostics import Diagnostics
from codegen.spec.keywords import NESTING, is_kept_extension, own_keywords, read_examples
from codegen.spec.model import Location, Parameter
from codegen.spec.schemas import SchemaReader
from codegen.spec.source import Place, is_true, spelt, text_of

_LOCATIONS: dict[str, Location] = {each: each for each in get_args(Location)}
_LOCATIONS |= {"body": "query", "formdata": "query", "form": "query"}  # form fields are written as a query is
_STYLES = {
    "path": ("simple", "label", "matrix"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject"),
    "querystring": ("form",),
    "header": ("simple",),
    "cookie": ("form", "cookie"),
}
_COLLECTION_STYLES = {"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}
_PLACEHOLDER = re.compile(r"\{([^{}?&][^{}]*)\}")
_VERSIONED = re.compile(r"/v\d").search
_AFTER_VERSION = re.compile(r"/v\d\w*/\{(\w+)\}")
_RESOURCE_NAME = re.compile(r"(?<![\w/])[a-z]\w*s/[{*\[<]")


class DeclaredParameter(Struct, frozen=True):
    """A parameter as the spec declares it. Swagger's body and form fields are parameters too."""

    within: str
    """A location, `body` or `form`."""
    parameter: Parameter
    identity: tuple[str, str]
    """An operation's parameter replaces its path's one of the same identity."""


def style_of(raw: dict[Any, Any], location: str) -> tuple[str, bool]:
    """The style and `explode` of an OpenAPI 3 parameter or encoding."""
    styles = _STYLES[location]
    style = raw["style"] if raw.get("style") in styles else styles[0]
    return style, is_true(raw["explode"]) if "explode" in raw else style in ("form", "cookie", "deepObject")


class ParameterReader:
    def __init__(self, schemas: SchemaReader, diagnostics: Diagnostics, *, swagger: bool) -> None:
        self._schemas, self._diagnostics, self._swagger = schemas, diagnostics, swagger
        self._latest: dict[str, tuple[Any, DeclaredParameter]] = {}

    def read(self, raw: Any, place: Place, shared: bool) -> DeclaredParameter | None:
        """Generated specs repeat the same simple parameter in every operation: those share one result."""
        name = text_of(as_map(raw).get("name"))
        if name in self._latest and self._latest[name][0] == raw:
            return self._latest[name][1]
        declared = self._read(raw, place, shared)
        if declared and "content" not in raw and _is_simple(raw.get("schema", raw)):
            self._latest[name] = raw, declared
        return declared

    def _read(self, raw: Any, place: Place, shared: bool) -> DeclaredParameter | None:
        name, within = as_map(raw).get("name"), text_of(as_map(raw).get("in")).lower()
        if name == "" and within in ("query", "header") and not is_true(raw.get("required")):
            message = f"A {within} parameter has no name, so it is left out. Name it or remove it."
            self._diagnostics.warn((*place, "name"), "nameless-parameter", message)
            return None  # often an empty row left over from Postman
        if type(name) in (int, float, bool):
            name = spelt(name, (*place, "name"))
        if within in ("body", "querystring"):
            name = name or within  # these names are never sent
        if not name or type(name) is not str or within not in _LOCATIONS:
            self._diagnostics.malformed(
                "Parameter", raw, place, "in" if name and type(name) is str else "name"
            )
            return None
        location = _LOCATIONS[within]
        content_type = media.best(as_map(raw.get("content"))) if "content" in raw else None
        style, explode = style_of(raw, location)
        if "collectionFormat" in raw or self._swagger:
            written = text_of(raw.get("collectionFormat"))
            is_single = not written and location == "query" and raw.get("type") != "array"
            style = _COLLECTION_STYLES.get(written, style)
            explode = written in ("multi", "brackets") or is_true(raw.get("explode")) or is_single
        schema = self._schema(raw, place, content_type, shared)
        if str(place[-1]).startswith("rowFilter."):
            schema = _row_filter(schema)
        parameter = Parameter(
            name.strip() if location == "header" else name,
            location,
            location == "path" or is_true(raw.get("required")),
            schema,
            style,
            explode,
            content_type and media.concrete(content_type),
            is_true(raw.get("allowReserved"))
            or (location == "path" and is_true(raw.get("x-ms-skip-url-encoding"))),
            _item_styles(raw),
        )
        within = "form" if within == "formdata" else within
        return DeclaredParameter(within, parameter, (within, name.lower() if within == "header" else name))

    def _schema(self, raw: dict[Any, Any], place: Place, content_type: str | None, shared: bool) -> Schema:
        if content_type:
            given = as_map(raw["content"][content_type]).get("schema")
            at = (*place, "content", content_type, "schema")
        elif raw.get("schema") is not None:
            given, at = raw["schema"], (*place, "schema")
        else:
            return self._schemas.read(raw, place)
        read = self._schemas.read_body if raw["in"].strip().lower() == "body" else self._schemas.read
        schema = read(given, at, shared=shared)
        if not schema and "type" in raw:
            return self._schemas.read(raw, place)
        notes = {
            key: value
            for key, value in raw.items()
            if key in ("description", "deprecated") or is_kept_extension(key)
        }
        own = own_keywords(notes, place)
        inner, outer = schema.get("description", ""), own.get("description", "")
        if inner and outer and inner not in outer:  # either may be the one that explains the codes
            own["description"] = inner if outer in inner else f"{outer}\n\n{inner}"
        if "example" in raw or "examples" in raw or "x-example" in raw:
            types = types_of(schema) or self._schemas.types(given, at)
            if examples := read_examples(raw, types, place):
                own["examples"] = examples
        return schema | own


def _item_styles(raw: dict[Any, Any]) -> tuple[str, ...]:
    """In Swagger 2, each inner array has a collectionFormat of its own, which is csv by default."""
    items = as_map(raw.get("items"))
    if items.get("type") != "array":
        return ()
    return (_COLLECTION_STYLES.get(text_of(items.get("collectionFormat")), "form"), *_item_styles(items))


def _row_filter(schema: Schema) -> Schema:
    """PostgREST gives a filter its column's format, though the value needs an operator in front."""
    form = "A filter: an operator, a dot and a value, as in eq.5, gt.5 or in.(1,2)."
    return {"type": "string", "description": f"{schema.get('description', '')}\n\n{form}".strip()}


def _is_simple(schema: Any) -> bool:
    """Whether a schema reads the same wherever it stands."""
    return (
        type(schema) is dict
        and "enum" not in schema
        and not is_composed(schema)
        and NESTING.isdisjoint(schema)
    )


def match_template(
    path: str, parameters: list[Parameter], diagnostics: Diagnostics, place: Place
) -> list[Parameter]:
    """The parameters, with exactly one of location `path` for each placeholder."""
    declared = {each.name for each in parameters if each.location == "path"}
    route, _, query = in_braces(path, declared).partition("#")[0].replace("{?", "?{?").partition("?")
    in_query = {each.name for each in parameters if each.location == "query"} if query else set()
    wanted = _PLACEHOLDER.findall(route) + [
        name for name in _PLACEHOLDER.findall(query) if name not in in_query
    ]
    if wanted and _VERSIONED(route):
        parameters = _with_resource_names(route, parameters)
    if declared == set(wanted):
        return parameters
    missing = {_loosely(name): name for name in wanted if name not in declared}
    matched = []
    for each in parameters:
        if each.location != "path" or each.name in wanted:
            matched.append(each)
        elif placeholder := missing.pop(_loosely(each.name), None):
            matched.append(_for_placeholder(each, placeholder))
        else:
            reason = f"The path has no place for its parameter {each.name[:80]}."
            diagnostics.add(
                place, "unplaced-parameter", reason, "Put it in the path in braces, or correct its `in`."
            )
    known = {each.name for each in matched if each.location == "path"}
    undeclared = Parameter("", "path", True, {"type": "string"}, "simple", False)
    return [
        _for_placeholder(undeclared, name)
        for name in dict.fromkeys(wanted)
        if known.isdisjoint((name, placeholder_name(name)))
    ] + matched


def _with_resource_names(route: str, parameters: list[Parameter]) -> list[Parameter]:
    """In `/v1/{name}` no collection comes before the placeholder, so its value may be `shelves/1/books/2`.

    Google's specs, which all have `$.xgafv`, mean that everywhere. Others must show it in the description.
    """
    is_google = "$.xgafv" in [each.name for each in parameters]
    after_version = _AFTER_VERSION.findall(route)

    def spans(each: Parameter) -> bool:
        if each.location != "path":
            return False
        is_bare = each.name in after_version or each.name in ("name", "parent")
        if "pattern" in each.schema:  # `.+` is how `{name=**}` is written
            return each.schema["pattern"] == ".+" and each.name in after_version
        shown = _RESOURCE_NAME.search(each.schema.get("description", ""))
        return (is_bare and is_google) or (bool(shown) and (is_bare or is_google))

    return [replace(each, allow_reserved=True) if spans(each) else each for each in parameters]


def _for_placeholder(parameter: Parameter, placeholder: str) -> Parameter:
    spans_segments = placeholder.strip("+*") != placeholder or "/" in placeholder.partition("=")[2]
    return replace(
        parameter,
        name=placeholder_name(placeholder),
        allow_reserved=parameter.allow_reserved or spans_segments,
    )


def _loosely(placeholder: str) -> str:
    """`{proxy+}`, `{name=shelves/*}` and `{user-id}` may be declared as proxy, name and userId."""
    return re.sub(r"[:=].*|[\W_]", "", placeholder).lower()
