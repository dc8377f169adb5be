"""The records in a list's result, and which of their fields holds an id."""

from collections.abc import Callable, Container, Iterator

from msgspec import Struct

from codegen.analysis.id_sources.references import IdParameter
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.rules import Table
from codegen.common.data import Schema
from codegen.text.words import Words, folded

_DEEPEST = 3
_CONTAINERS = frozenset("item result row record content value hit object element embedded".split())
"""Keys that hold a page of records without saying of what."""


class Records(Struct, frozen=True):
    """A list of records in a result."""

    path: tuple[str, ...]
    resource: Words
    """What the key that holds it is called."""
    fields: Schema
    names: dict[str, str]
    """The fields' names, by their folded form."""


def records(path: tuple[str, ...], resource: Words, schema: Schema) -> Records:
    fields = schema.get("properties", {})
    return Records(path, resource, fields, dict(zip(map(folded, fields), fields, strict=True)))


def lists_in(result: Schema, plain: Callable[[Schema], Schema], lexicon: Lexicon) -> Iterator[Records]:
    """The shallowest first. A record's own lists are not entered. `plain` follows references."""
    containers = lexicon.shapes | _CONTAINERS
    waiting: list[tuple[tuple[str, ...], Schema]] = [((), result)]
    for path, schema in waiting:  # grows as it goes
        schema = plain(schema)
        fields = schema.get("properties", {})
        if "items" in schema:
            nouns = (lexicon.noun(lexicon.words(key)) for key in reversed(path))
            resource = next((noun for noun in nouns if not containers.issuperset(noun)), ())
            member = plain(schema["items"]) if isinstance(schema["items"], dict) else {}
            yield records(path, resource, member)
        elif len(path) < _DEEPEST and "id" not in fields:
            waiting += [((*path, key), each) for key, each in fields.items() if isinstance(each, dict)]


def list_of(resource: Words, lists: list[Records]) -> Records | None:
    """The list that is named after the resource, or else the one that is named after nothing else."""
    lists = [each for each in lists if each.fields] or lists
    named = (each for each in lists if each.resource[-1:] == resource[-1:])
    unnamed = (each for each in lists if not each.resource or len(lists) == 1)
    return next(named, None) or next(unnamed, None)


FIELDS: Table[IdParameter, Words, Container[str], str | bool] = Table()
"""Which of a resource's fields, by their folded names, surely holds the parameter's value."""


def _is_named_like_it(parameter: IdParameter, resource: Words) -> bool:
    """A comment's field `comment` is its text, and no id."""
    return parameter.words[-1] == resource[-1] and resource[-1] not in ("type", "key", "code")


@FIELDS.row(
    "GET /users/{login}; GET /users returns:[login,id] => GET /users login",
    "POST /menus takes:parentId; GET /menus returns:[parentId,id] => GET /menus id",
    but="DELETE /tags/{tag}; GET /tags returns:[tag,id] => GET /tags ?",
)
def has_the_parameters_name(parameter: IdParameter, resource: Words, fields: Container[str]) -> str | bool:
    """Without its role, since a record's own `parent_id` is not the id that makes it a parent."""
    first, *rest = parameter.words
    name = "".join(rest if parameter.has_role and first not in (*resource, "new") else parameter.words)
    return name in fields and not _is_named_like_it(parameter, resource) and name


@FIELDS.row(
    "GET /posts/{postId}; GET /posts returns:[id] => GET /posts id",
    but="GET /posts/{postNo}; GET /posts returns:[id] => GET /posts ?",
)
def lacks_the_resources_name(parameter: IdParameter, resource: Words, fields: Container[str]) -> str | bool:
    *before, last = parameter.words
    return before[-1:] == [resource[-1]] and last in fields and last


@FIELDS.row(
    "GET /posts/{id}; GET /posts returns:[postId,userId] => GET /posts postId",
    but="GET /posts/{id}; GET /posts returns:[userId] => nothing",
)
def has_the_resources_name_too(parameter: IdParameter, resource: Words, fields: Container[str]) -> str:
    if (
        parameter.is_id
        and parameter.named
        and parameter.named[-1] not in resource
        and parameter.words[-1] == "code"
    ):
        return ""  # a station's `stationCode` is no `ecCode`
    names = ("".join((*words, parameter.words[-1])) for words in (resource, resource[-1:]))
    return next(filter(fields.__contains__, names), "")


@FIELDS.row(
    "POST /mute takes:channel=Room_ID; GET /rooms returns:[id] => GET /rooms id",
    but="POST /mute takes:name=Room_ID; GET /rooms returns:[name,id] => GET /rooms name",
)
def is_described_as_the_id(parameter: IdParameter, resource: Words, fields: Container[str]) -> str | bool:
    is_only_named_so = parameter.described == resource and len(parameter.words) == 1
    return is_only_named_so and not parameter.is_id and "id" in fields and "id"
