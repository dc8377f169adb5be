"""An `operationId` as words, without what frameworks add to the name of the handler."""

import re
from collections import Counter
from collections.abc import Sequence

from codegen.analysis.lexicon import Lexicon
from codegen.analysis.routes import with_2fa_spelt_out, without_sap_prefix
from codegen.common.patterns import pattern
from codegen.spec.model import OperationSummary
from codegen.text.words import Words, plural

# Springfox's `UsingPOST_1`, counters and short digests.
_COUNTER = r"(?<=[A-Za-z][a-z]{2})\d"
_DECORATION = rf"(?:(?:{_COUNTER})?Using[A-Z]{{3,7}}(?:_\d+)?|[_-]\d+|{_COUNTER}|-(?=[a-f]*\d)[0-9a-f]{{4}})$"
HANDLER_DECORATION = r"^api[_ ]|[_ ](?:api|endpoint|route|handler|view)$"
"""What people add to the name of a FastAPI function."""
_DIGEST = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-|[0-9a-f]{20}|Get\.")
_GROUP_MARK = re.compile(r"[./:\\@]|__")
_MIXED_STYLE = r"[a-z][A-Z]|^[A-Z][A-Za-z]*[_-][A-Z][a-z]*$"
_LARAVEL_STUBS = ("ResourceInStorage", "ResourceFromStorage", "OfTheResource", "TheSpecifiedResource")
"""Scribe makes an id of the comment that Laravel puts on a new handler."""
_METHOD_SUFFIX = r"(?i)(?:using|_)(?:get|post|put|patch|delete|head|options|search)(?:_\d+)?$|_\d+$"
_LONGEST_ID = 400
FEWEST_FOR_A_HABIT = 5


def handler_name(operation: OperationSummary) -> str:
    """The id without the method or the counter that a framework adds to tell one handler's operations apart."""
    return pattern(_METHOD_SUFFIX).sub("", (operation.operation_id or "")[:_LONGEST_ID])


def split_id(operation: OperationSummary, lexicon: Lexicon) -> list[Words]:
    """The groups that the id is in, then its own name: `users`, `get profile` for `Users_GetProfile`."""
    text = (operation.operation_id or "")[:_LONGEST_ID]
    if not text.isascii() or _DIGEST.match(text) or text.endswith(_LARAVEL_STUBS):
        return []
    text = text.rpartition("Controllers\\")[2]  # Laravel's namespace
    if "Controller_" in text and text.count("_") > 1:  # NestJS adds the method to a handler for all methods
        text = handler_name(operation)
    if "_" in text:
        method = f"_{operation.method.lower()}"  # FastAPI adds the path and the method
        handler = text.removesuffix(pattern(r"\W").sub("_", operation.path) + method)
        text = text if handler == text else pattern(HANDLER_DECORATION).sub("", handler)
        text = without_sap_prefix(text.removeprefix(f"{operation.method}_"))
    if "Using" in text or text[-1:].isdigit() or text[-5:-4] == "-":
        text = pattern(_DECORATION).sub("", text)
    # FastAPI's template puts the tag first.
    if text.endswith("-" + operation.summary.lower().replace(" ", "_")):
        text = ".".join(text.rsplit("-", 1))
    names = _GROUP_MARK.split(text)
    if not text.islower() and pattern(_MIXED_STYLE).search(names[-1]):
        pieces = names[-1].replace("-", "_").split("_")
        cut = next((at for at, piece in enumerate(pieces) if _is_basic_verb(piece.lower(), lexicon)), -1)
        names[-1:] = [*pieces[:cut], " ".join(pieces[cut:])]  # `volumes_delete_byName`
    parts = list(filter(None, map(lexicon.words, map(with_2fa_spelt_out, names))))
    if not parts:
        return []
    *words, last = parts[-1]
    # `cmsBlockSavePost` ends in its method, but `createPost` may not.
    if last == operation.method.lower() and last not in operation.path.lower() and len(words) > 1:
        has_verb = last == "put" or any(_is_basic_verb(word, lexicon) for word in words)
        parts[-1] = tuple(words) if has_verb else parts[-1]
    return parts


class IdStyle:
    """What most of a spec's ids have in common."""

    def __init__(self, names: Sequence[tuple[Words, str]], lexicon: Lexicon) -> None:
        """`names` has each id's own name with its path."""
        starts = Counter([name[:2] for name, _ in names])
        uses = Counter([name[0] for name, _ in names])
        before_verbs: Counter[str] = Counter()
        for (first, *second), count in starts.items():
            if second and _is_basic_verb(second[0], lexicon) and first not in lexicon.manners:
                before_verbs[first] += 0 if _is_basic_verb(first, lexicon) else count
        self._prefixes = {word for word, count in before_verbs.items() if 3 * count >= max(uses[word], 6)}
        """Groups that stand before the verb, like `issue` in `issueClearLabels`."""
        endings = Counter([name[-1] for name, path in names if name[-1] not in path.lower()])
        common = {word: n for word, n in endings.items() if 7 * n > len(names) and not lexicon.verb(word)}
        is_style = _is_habit(sum(common.values()), len(names))
        self._suffixes = {*common, *map(plural, common)} if is_style else set()
        """Words that end most ids but are not in their paths: `Params`, API Platform's `Item`."""
        firsts = [name[1] if len(name) > 1 and name[0] in self._prefixes else name[0] for name, _ in names]
        self.verb_leads = _is_habit(len(list(filter(lexicon.verb, firsts))), len(names))
        """Ids start with their verb, after any group."""

    def applied(self, parts: list[Words]) -> list[Words]:
        """The parts of an id with its suffix dropped, and its prefix as one more group."""
        *groups, name = parts
        if len(name) > 1 and name[-1] in self._suffixes:
            name = name[:-1]
        if len(name) > 1 and name[0] in self._prefixes:
            return [*groups, name[:1], name[1:]]
        return [*groups, name]


def _is_basic_verb(word: str, lexicon: Lexicon) -> bool:
    verb = lexicon.verb(word)
    return verb is not None and verb.kind != "other"


def _is_habit(count: int, total: int) -> bool:
    return count >= max(total * 0.7, FEWEST_FOR_A_HABIT)
