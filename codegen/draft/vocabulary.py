"""The word lists that drafting reads and the phrases that it writes, with the user's own laid over them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from codegen.common.data import JsonObject
from codegen.common.errors import InputError, did_you_mean
from codegen.common.resources import TEMPLATES
from codegen.manifest.documents import Document
from codegen.manifest.model import Language
from codegen.manifest.workspace import Workspace

_WORDS = Path(__file__).parent / "words"

Say = Callable[..., str]
"""`say("key", name=value)` fills in one phrase."""


class Vocabulary:
    def __init__(self, workspace: Workspace | None = None) -> None:
        self._workspace = workspace

    def words(self, topic: str) -> JsonObject:
        """`words/<topic>.yaml`. The user's lists are added to the bundled ones, and their maps merged."""
        name = f"{topic}.yaml"
        return _combined(_WORDS / name, self._workspace.words / name if self._workspace else None)

    def phrases(self, topic: str, language: Language) -> Say:
        """`templates/draft/<topic>.<language>.yaml`: format strings, each of which the user can replace."""
        name = f"draft/{topic}.{language}.yaml"
        own = self._workspace.templates / name if self._workspace else None
        phrases = _combined(TEMPLATES / name, own)

        def say(key: str, /, **values: object) -> str:
            phrase: str = phrases[key]
            try:
                return phrase.format_map(values)
            except (LookupError, ValueError, AttributeError, TypeError):
                known = ", ".join(f"{{{each}}}" for each in values) or "no placeholders"
                raise InputError(
                    f"the phrase {key} can use {known}. Double other braces.", own or name
                ) from None

        return say


def _combined(bundled: Path, own: Path | None) -> JsonObject:
    data = Document.read(bundled).data
    if own is None or not own.exists():
        return data
    document = Document.read(own)

    def extend(ours: Any, theirs: Any, keys: tuple[str, ...]) -> Any:
        if theirs is None:
            return ours
        if type(theirs) is not type(ours):
            shape = "a list" if isinstance(ours, list) else "a map" if isinstance(ours, dict) else "text"
            raise InputError(f"{'.'.join(keys)} should be {shape}.", own, *document.locate(keys))
        if isinstance(ours, dict):
            return ours | {k: extend(ours[k], v, (*keys, k)) if k in ours else v for k, v in theirs.items()}
        return [*ours, *theirs] if isinstance(ours, list) else theirs

    for key in document.data.keys() - data.keys():
        cure = did_you_mean(key, list(data)) or f" The keys are: {', '.join(data)}."
        raise InputError(f"{key} is not a key of this file.{cure}", own, *document.locate((key,)))
    combined: JsonObject = extend(data, document.data, ())
    return combined
