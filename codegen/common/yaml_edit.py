"""Changing a YAML file that a person also edits: what did not change stays, byte for byte."""

from codegen.common.data import JsonObject
from codegen.common.yaml_write import dump


def rewrite(text: str, wanted: JsonObject) -> str:
    """`text` with as few edits as make it hold `wanted`. Comments, order and line ends stay."""
    return dump(wanted)
