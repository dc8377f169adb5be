"""The word lists that drafting reads and the phrases that it writes."""

from functools import cached_property
from pathlib import Path

from codegen.analysis.analyse import analyse
from codegen.analysis.facts import Facts
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.wordlists import ForeignWords, NameWords, RiskWords
from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.manifest import wording
from codegen.manifest.documents import Document
from codegen.manifest.model import Language
from codegen.manifest.wording import Say
from codegen.manifest.workspace import Workspace, yaml_files
from codegen.spec.model import Spec
from codegen.yamlio.records import T, to_record

__all__ = ["Say", "Vocabulary"]

_WORDS = Path(__file__).parent / "words"


class Vocabulary:
    def __init__(self, workspace: Workspace | None = None) -> None:
        self._workspace = workspace
        self._words: dict[str, JsonObject] = {}
        self._analysed: tuple[Spec, dict[str, Facts]] | None = None
        for path in yaml_files(workspace.words) if workspace else ():
            known = [*(each.name for each in yaml_files(_WORDS)), "search.yaml"]
            if path.name not in known:  # its risk rules would be passed over in silence
                raise InputError(f"is no word list. Name it one of: {', '.join(known)}.", path)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(
            self.record("names", NameWords),
            self.record("risk", RiskWords),
            self.record("languages", ForeignWords),
        )

    def facts(self, spec: Spec) -> dict[str, Facts]:
        """The facts of the spec's operations as these words read them, worked out once."""
        if self._analysed is None or self._analysed[0] is not spec:
            self._analysed = spec, analyse(spec, self.lexicon)
        return self._analysed[1]

    def words(self, topic: str) -> JsonObject:
        """`words/<topic>.yaml`, with the workspace's additions."""
        if topic not in self._words:
            own = self._workspace.words / f"{topic}.yaml" if self._workspace else None
            self._words[topic] = wording.layered(_WORDS / f"{topic}.yaml", own)
        return self._words[topic]

    def record(self, topic: str, kind: type[T]) -> T:
        """The same words as a record, with mistakes in the user's file located."""
        own = self._workspace.words / f"{topic}.yaml" if self._workspace else None
        if own and own.exists():
            document = Document.read(own)
            to_record({k: v for k, v in document.data.items() if v is not None}, kind, own, document.text)
        return to_record(self.words(topic), kind, own or _WORDS)

    def phrases(self, topic: str, language: Language) -> Say:
        return wording.phrases(self._workspace, f"draft/{topic}.{language}.yaml")
