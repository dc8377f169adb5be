"""YAML and JSON text to plain data, and keys back to lines."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from codegen.common.data import Keys
from codegen.common.errors import InputError


def parse(text: str, name: Path | str) -> Any:
    """One document as JSON data: YAML 1.2 scalars, merge keys applied. Keys may still be numbers."""
    import yaml_rs

    try:
        return yaml_rs.loads(text, parse_datetime=False)
    except yaml_rs.YAMLDecodeError as error:
        raise InputError(f"broken YAML: {error}", name) from None


def locator(text: str) -> Callable[[Keys], tuple[int, int]]:
    """A function from keys to their line and column, or those of the nearest parent that exists."""
    import yaml

    root: Any = yaml.compose(text, yaml.CSafeLoader)

    def locate(keys: Keys) -> tuple[int, int]:
        node, mark = root, root.start_mark
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                found = [(name, value) for name, value in node.value if name.value == str(key)]
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                found = [(item, item) for item in node.value[key : key + 1]]
            else:
                break
            if not found:
                break
            mark, node = found[-1][0].start_mark, found[-1][1]
        return mark.line + 1, mark.column + 1

    return locate
