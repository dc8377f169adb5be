"""A spec after reading: no OpenAPI versions, and no references except to named schemas.

Schemas are JSON Schema 2020-12 with `allOf` folded in. A reference is `{"$ref": NAME}`, where NAME is
a key of `Spec.schemas`: unique whatever the letter case, and safe as a file name on any system.
"""

from collections.abc import Mapping
from typing import Literal

import msgspec

from codegen.common.data import JsonObject, Schema

Location = Literal["path", "query", "querystring", "header", "cookie"]


class Parameter(msgspec.Struct, frozen=True):
    name: str
    location: Location
    required: bool
    schema: Schema
    """Holds the parameter's description, examples and `deprecated` too."""
    style: str
    """An OpenAPI 3 style, or `tabDelimited` for Swagger's `tsv`."""
    explode: bool
    content_type: str | None = None
    """Set where the value is sent as a media type, such as JSON, instead of in a style."""
    allow_reserved: bool = False
    item_styles: tuple[str, ...] = ()
    """For an array of arrays, the style of each inner level."""


class Encoding(msgspec.Struct, frozen=True):
    """How one field of a form or multipart body is sent."""

    style: str = "form"
    explode: bool = True
    content_type: str | None = None
    item_styles: tuple[str, ...] = ()


class Body(msgspec.Struct, frozen=True):
    content_type: str
    """The best of the spec's media types for a model to fill."""
    required: bool
    schema: Schema
    """A file is `{"type": "string", "format": "binary"}` in every version."""
    description: str = ""
    encoding: Mapping[str, Encoding] = {}


class Response(msgspec.Struct, frozen=True):
    """The operation's main successful answer."""

    status: str
    description: str
    content_type: str | None
    schema: Schema | None


class SecurityScheme(msgspec.Struct, frozen=True):
    type: Literal["api_key", "basic", "bearer", "oauth2", "client_certificate", "signature", "other"]
    location: Literal["header", "query", "cookie"] | None = None
    name: str | None = None
    token_url: str | None = None
    """Set where the scheme has a client-credentials flow."""
    code_flow: tuple[str, str] | None = None
    """The authorization URL and the token URL of its authorization code flow."""
    password_url: str | None = None
    """The token URL of its password flow."""


class OperationSummary(msgspec.Struct, frozen=True):
    """An operation's names and text. It is cheap to read, and is all that selection and inventories need."""

    method: str
    path: str
    operation_id: str | None = None
    summary: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    deprecated: bool = False
    extensions: JsonObject = {}
    """The operation's `x-` keys, with `x-mcp` inherited from its path or the root."""

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"


class Operation(OperationSummary, frozen=True):
    parameters: tuple[Parameter, ...] = ()
    body: Body | None = None
    response: Response | None = None
    security: tuple[Mapping[str, tuple[str, ...]], ...] = ()
    """Alternatives, each from scheme name to scopes. An empty one allows anonymous calls."""
    base_url: str | None = None
    """Set where the operation or its path names a server of its own."""
    flaws: tuple[str, ...] = ()
    """Why the operation could not be read whole, in words that hold no line numbers or local paths."""


class Spec(msgspec.Struct, frozen=True):
    title: str
    description: str
    base_url: str | None
    security_schemes: Mapping[str, SecurityScheme]
    operations: tuple[Operation, ...]
    """The selected operations, in the spec's order."""
    unselected: tuple[OperationSummary, ...]
    schemas: Mapping[str, Schema]
    """The named schemas that the selected operations reach."""
    extensions: JsonObject = {}
    """The `x-` keys of the spec's root that drafting reads."""

    def resolve(self, schema: Schema) -> Schema:
        """The schema with its own `$ref` followed; its other keys win. Don't change what comes back."""
        while "$ref" in schema:  # the reader leaves no dangling reference and no ring of bare ones
            own = {key: value for key, value in schema.items() if key != "$ref"}
            target = self.schemas[schema["$ref"]]
            schema = target | own if own else target
        return schema
