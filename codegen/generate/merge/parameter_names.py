"""Following renamed parameters. One is identified by its address in the request, such as `query.page`."""

from collections import Counter

from codegen.common.data import JsonObject
from codegen.common.routes import PLACEHOLDER, placeholder_name
from codegen.text.todo import is_open
from codegen.text.words import split_words


def names_by_address(manifest: JsonObject) -> dict[str, str]:
    arguments = manifest["http"].get("arguments")
    places = arguments.items() if isinstance(arguments, dict) else ()
    return {
        ".".join(str(place[key]) for key in ("in", "name") if key in place): name
        for name, place in places
        if isinstance(place, dict)
    }


def renamed_like(draft: JsonObject, edited: JsonObject) -> JsonObject:
    """The draft, with its parameters called what the person calls them."""
    ours, theirs = names_by_address(draft), names_by_address(edited)
    renames = {name: theirs[address] for address, name in ours.items() if theirs.get(address, name) != name}
    if not renames or len({renames.get(name, name) for name in ours.values()}) < len(ours):
        return draft

    def rekeyed(entries: JsonObject) -> JsonObject:
        return {renames.get(name, name): value for name, value in entries.items()}

    parameters = draft["parameters"] | {"properties": rekeyed(draft["parameters"]["properties"])}
    if "required" in parameters:
        parameters["required"] = [renames.get(name, name) for name in parameters["required"]]
    by_name = {"id_sources": rekeyed(draft["id_sources"])} if "id_sources" in draft else {}
    if risky := draft.get("risky_arguments"):
        by_name["risky_arguments"] = risky | {"arguments": rekeyed(risky["arguments"])}
    return (
        draft
        | by_name
        | {
            "parameters": parameters,
            "http": draft["http"] | {"arguments": rekeyed(draft["http"]["arguments"])},
        }
    )


def moved_addresses(base: JsonObject, fresh: JsonObject) -> dict[str, str]:
    """From new address to old, for the parameters that the spec respelt, moved or renamed."""
    before, now = names_by_address(base), names_by_address(fresh)
    gone = {address: name for address, name in before.items() if address not in now}
    come = {address: name for address, name in now.items() if address not in before}
    if not gone or not come:
        return {}
    old_marks, new_marks = _fingerprints(base, gone), _fingerprints(fresh, come)
    moves: dict[str, str] = {}
    for old_by_address, new_by_address in zip(old_marks, new_marks, strict=True):
        counts = Counter([*old_by_address.values(), *new_by_address.values()])
        old_by_mark = {
            mark: address for address, mark in old_by_address.items() if mark and counts[mark] == 2
        }
        for address, mark in new_by_address.items():
            if mark in old_by_mark and address not in moves and old_by_mark[mark] not in moves.values():
                moves[address] = old_by_mark[mark]
    return moves


def _fingerprints(draft: JsonObject, names: dict[str, str]) -> list[dict[str, str]]:
    """Ways to recognise each parameter, surest first: by its words, its place in the path or its schema."""
    in_path = PLACEHOLDER.findall(draft["http"]["path"])
    positions = {
        f"path.{placeholder_name(name)}": f"{number} of {len(in_path)}" for number, name in enumerate(in_path)
    }
    schemas = {address: draft["parameters"]["properties"].get(name, {}) for address, name in names.items()}
    return [
        {address: "".join(split_words(address.partition(".")[2])) for address in names},
        {address: positions.get(address, "") for address in names},
        {
            address: "" if is_open(each.get("description", "TODO")) else repr(each)
            for address, each in schemas.items()
        },
    ]
