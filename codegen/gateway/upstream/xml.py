"""XML as plain data and back, so that it is checked, masked and explained like JSON."""

import re
from collections.abc import Callable
from html import escape
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, tostring

from codegen.common.data import JsonObject, as_map
from codegen.gateway.errors import bad_argument
from codegen.gateway.upstream.styles import EMPTY, NULL_ITEM, text
from codegen.manifest.sensitive import is_sensitive_name
from codegen.schema.shapes import Shape

_NAME = re.compile(r"[^\W\d][\w.:-]*")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_DECLARATION = re.compile(r"""\s*<\?xml[^>]{0,60}?encoding=["']([\w.-]+)""")
_FAILURES = ("error", "fault", "failure", "exception")
_NIL = "{http://www.w3.org/2001/XMLSchema-instance}nil"


def to_xml(fields: list[tuple[str, Any, Shape]], shape: Shape, charset: str) -> bytes:
    root = Element(_tag("request", _hints(shape)), _namespace(_hints(shape)))
    for field in fields:
        _add(root, *field)
    written = tostring(root, encoding="unicode").replace("\r", "&#13;")  # a parser reads a bare one as \n
    return f"<?xml version='1.0' encoding='{charset}'?>\n{written}".encode(charset, "xmlcharrefreplace")


def _hints(shape: Shape) -> JsonObject:
    return as_map(shape.get("xml"))


def _tag(name: str, hints: JsonObject) -> str:
    tag = ":".join(str(part) for part in (hints.get("prefix"), hints.get("name") or name) if part)
    if not _NAME.fullmatch(tag):
        raise bad_argument(name[:80], "is not a name that XML allows")
    return tag


def _namespace(hints: JsonObject) -> dict[str, str]:
    attribute = f"xmlns:{hints['prefix']}" if "prefix" in hints else "xmlns"
    return {attribute: str(hints["namespace"])} if "namespace" in hints else {}


def _add(parent: Element, name: str, value: Any, shape: Shape) -> None:
    hints = _hints(shape)
    if isinstance(value, list):
        if hints.get("wrapped"):
            parent = SubElement(parent, _tag(name, hints), _namespace(hints))
        elif not value:
            raise bad_argument(name, EMPTY)
        if None in value:
            raise bad_argument(name, NULL_ITEM)
        for each in value:
            _add(parent, name, each, shape.item)
    elif isinstance(value, dict):
        element = SubElement(parent, _tag(name, hints), _namespace(hints))
        for key, each in value.items():
            _add(element, key, each, shape.at((key,)))
    elif value is not None:
        if _UNWRITABLE.search(text(value)):
            raise bad_argument(name, "holds a control character, which XML can't carry")
        if hints.get("attribute"):
            parent.set(_tag(name, hints), text(value))
        else:
            SubElement(parent, _tag(name, hints), _namespace(hints)).text = text(value)


def declared_encoding(document: str) -> str | None:
    named = _DECLARATION.match(document)
    return named[1] if named else None


def from_xml(document: str, note: Callable[[str], None]) -> Any:
    """The root element's content, and its name only if that says it is a failure or a secret.

    Entities are refused: a few of them can expand to gigabytes.
    """
    if "<!ENTITY" in document:
        raise ValueError("entities")
    try:
        root = fromstring(document)
    except ParseError as error:
        raise ValueError(error) from None
    name, content = _local(root.tag), _content(root, note)
    if name.lower() in _FAILURES:
        return {"error": content}
    return {name: content} if isinstance(content, str) and is_sensitive_name(name) else content


def _content(element: Element, note: Callable[[str], None]) -> Any:
    if element.get(_NIL) in ("true", "1"):
        return None
    grouped: dict[str, list[Any]] = {}
    for name, value in element.attrib.items():
        grouped.setdefault(_local(name), []).append(value)
    own_text = element.text or ""
    if any((child.tail or "").strip() for child in element):  # as fields, its words would lose their order
        own_text = escape(own_text, quote=False) + "".join(
            tostring(child, encoding="unicode") for child in element
        )
    else:
        for tag, children in groupby(element, lambda child: child.tag):
            if _local(tag) in grouped:
                note("XML elements and attributes of one name are given as one list, wherever they stood.")
            grouped.setdefault(_local(tag), []).extend(_content(child, note) for child in children)
    if not grouped:
        return own_text
    if own_text.strip():
        grouped.setdefault("value", []).append(own_text)
    return {name: values[0] if len(values) == 1 else values for name, values in grouped.items()}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def shaped(value: Any, shape: Shape) -> Any:
    """Data from XML with the schema's field names, and a list wherever the schema has one."""
    if "array" in shape.types and len(shape.types - {"null"}) == 1:
        if isinstance(value, dict) and len(value) == 1:
            ((name, inner),) = value.items()
            if _hints(shape).get("wrapped") or name not in _names(shape.item):  # the element around the items
                value = inner if shape.item.types else value
        if value is None or (isinstance(value, str) and not value.strip()):
            return value if value is None else []
        return [shaped(each, shape.item) for each in (value if isinstance(value, list) else [value])]
    if isinstance(value, list):
        return [shaped(each, shape) for each in value]
    if not isinstance(value, dict):
        return value
    names = _names(shape)
    renamed = {tag: names[tag] for tag in value if tag in names and names[tag] not in value}
    return {
        renamed.get(tag, tag): shaped(each, shape.at((str(names.get(tag, tag)),)))
        for tag, each in value.items()
    }


def _names(shape: Shape) -> dict[str, str]:
    """From the name of each field's element or attribute to the field's own."""
    names = {name: name for name in shape.properties}
    for name, field in shape.properties.items():
        is_bare_list = "array" in field.types and not _hints(field).get("wrapped")
        names.setdefault(str(_hints(field.item if is_bare_list else field).get("name") or name), name)
    return names
