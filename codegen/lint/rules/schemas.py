"""Schemas that a validator would refuse or misread, and examples that their own schema rejects."""

import json
from collections.abc import Iterator
from functools import cache

import jsonschema_rs

from codegen.common.data import Keys, as_list, dotted
from codegen.common.errors import did_you_mean
from codegen.common.patterns import compiles
from codegen.lint.rules.rule import Problem, Review
from codegen.lint.schema_document import SchemaDocument, field_path, properties_of, required_of, value_at
from codegen.manifest.examples import rejection
from codegen.schema.walk import NESTING

_OURS = ("x-enum-descriptions", "x-unit")
_KEYWORDS = NESTING | {
    *("$ref", "$comment", "$schema", "$id", "$anchor", "$dynamicRef", "$dynamicAnchor"),
    *("type", "enum", "const", "format", "pattern", "minLength", "maxLength", "multipleOf"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minItems", "maxItems", "uniqueItems", "minContains", "maxContains"),
    *("required", "dependentRequired", "minProperties", "maxProperties"),
    *("title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"),
    *("contentEncoding", "contentMediaType"),
    *("example", "discriminator", "xml", "externalDocs"),  # OpenAPI's
    *_OURS,
}
_CURES = {"nullable": ' Add "null" to type instead.'}


def check_validity(review: Review) -> Iterator[Problem]:
    for file in review.files:
        for keys, fault in _faults(file):
            message = f"{dotted(keys) or 'the schema'} {fault}"
            yield Problem(file.document, keys, message, review.users(file), file.is_drafted(keys))


def check_keywords(review: Review) -> Iterator[Problem]:
    for file in review.files:
        for keys, node in file.nodes:
            for keyword in () if _KEYWORDS.issuperset(node) else node.keys() - _KEYWORDS:
                cure = _cure_for(keyword)
                if cure or not keyword.startswith("x-"):
                    cure = cure or " Remove it, or start it with x-."
                    message = f"{keyword} is no JSON Schema keyword, so it has no effect.{cure}"
                    place = (*keys, keyword)
                    yield Problem(file.document, place, message, review.users(file), file.is_drafted(place))


def check_references(review: Review) -> Iterator[Problem]:
    for file in review.files:
        files = review.registry.schema_files[file.system]
        for keys, name in file.references:
            if name not in files:
                cure = did_you_mean(name, files) or " Restore it from git, or correct the $ref."
                message = f"there is no schemas/{file.system}/{name}.yaml.{cure}"
                yield Problem(file.document, (*keys, "$ref"), message, review.users(file))


def _faults(file: SchemaDocument) -> Iterator[tuple[Keys, str]]:
    for root, schema in file.roots:
        try:
            jsonschema_rs.meta.validate(schema | {"$schema": "https://json-schema.org/draft/2020-12/schema"})
        except jsonschema_rs.ValidationError as error:
            keys = (*root, *error.instance_path)
            value = value_at(file.document.data, keys)
            yield keys, f"can't be {value!r:.80} in JSON Schema 2020-12. Correct the value."
        except ValueError as error:  # deeper than the validator goes
            yield root, f"can't be checked: {error}. Simplify it."
    for keys, node in file.nodes:
        if "pattern" in node and isinstance(pattern := node["pattern"], str) and not compiles(pattern):
            yield (*keys, "pattern"), "is not a regular expression. Correct or remove it."
        if "x-enum-descriptions" in node and not isinstance(node["x-enum-descriptions"], dict):
            yield (*keys, "x-enum-descriptions"), "should map codes to meanings, as {P: paid}."
        if "x-unit" in node and not isinstance(node["x-unit"], str | None):
            yield (*keys, "x-unit"), "should be text, as cents."
    if file.tool:
        parameters = file.tool.manifest.parameters
        if parameters.get("type", "object") != "object":
            yield ("parameters", "type"), "is always object. Correct it."
        known = properties_of(parameters)
        for index, name in enumerate(required_of(parameters)):
            if isinstance(name, str) and name not in known:
                cure = did_you_mean(name, known) or " Remove it."
                yield ("parameters", "required", index), f"is {name}, which is no parameter.{cure}"


@cache
def _cure_for(keyword: str) -> str:
    if keyword.startswith("x-"):  # people may have extensions of their own
        return did_you_mean(keyword, _OURS) if keyword[2:].lower().startswith(("enum", "uni")) else ""
    return _CURES.get(keyword) or did_you_mean(keyword, sorted(_KEYWORDS))


def check_examples(review: Review) -> Iterator[Problem]:
    for file in review.files:
        shared = review.registry.schema_files[file.system]
        for keys, node in file.nodes:
            for key in filter(node.__contains__, ("examples", "example")):
                for value in [node[key]] if key == "example" else as_list(node[key]):
                    if (refusal := rejection(value, node, shared)) and (tools := review.viewers(file, keys)):
                        name = ".".join(field_path(keys)) or "its schema"
                        example = json.dumps(value, ensure_ascii=False)
                        message = (
                            f"the example {example:.80} does not fit {name}: {refusal}. Correct or remove it."
                        )
                        place = (*keys, key)
                        yield Problem(file.document, place, message, tools, file.is_drafted(place))
