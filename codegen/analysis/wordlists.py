"""The shapes of names.yaml, languages.yaml and risk.yaml in words/. The files explain each key."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from codegen.manifest.selection import Filter
from codegen.text.words import split_words, unaccented
from codegen.yamlio.records import Record

Entries = list[Annotated[str, Meta(min_length=1)]]
Word = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9]*$")]
Kind = Literal["get", "list", "search", "create", "update", "delete"]


def word_set(entries: Iterable[str]) -> frozenset[str]:
    """The words of a list in which an entry may hold several, spelt as those of a spec are looked up."""
    return frozenset(unaccented(" ".join(entries)).lower().replace(",", " ").replace(".", " ").split())


class NameWords(Record, frozen=True, kw_only=True):
    kinds: dict[Kind, Entries] = {}
    reading: Entries = []
    verbs: Entries = []
    verbs_or_nouns: Entries = []
    undoing: Entries = []
    synonyms: dict[str, Word] = {}
    confused: Entries = []
    manners: Entries = []
    adjectives: Entries = []
    prepositions: Entries = []
    filler: Entries = []
    group_filler: Entries = []
    areas: Entries = []
    path_filler: Entries = []
    list_shapes: Entries = []
    record_shapes: Entries = []
    dependent: Entries = []
    keys: Entries = []
    selves: Entries = []
    acronyms: Entries = []
    formats: Entries = []
    operation_keys: Entries = []
    invariable: Entries = []
    plurals: dict[str, Word] = {}
    one_word: Entries = []
    compounds: Entries = []
    chinese: dict[Word, Entries] = {}


class ForeignWords(Record, frozen=True, kw_only=True):
    verbs: dict[Word, Entries] = {}
    nouns: dict[Word, Entries] = {}


Level = Literal["low", "medium", "high", "critical", "L0", "L1", "L2", "L3"]


class OwnRule(Filter, frozen=True, kw_only=True):
    """Sets the level of the operations that match every list given."""

    level: Level
    reason: str = ""

    def __post_init__(self) -> None:
        if not (self.paths or self.methods or self.operations or self.tags):
            raise ValueError("A rule needs paths, methods, operations or tags")


class Nouns(Record, frozen=True, kw_only=True):
    views: frozenset[str] = frozenset()
    listings: frozenset[str] = frozenset()
    paging: frozenset[str] = frozenset()
    money: frozenset[str] = frozenset()
    maybe_money: frozenset[str] = frozenset()
    money_signs: frozenset[str] = frozenset()
    payment_providers: frozenset[str] = frozenset()
    withdrawable: frozenset[str] = frozenset()
    moneyless_verbs: frozenset[str] = frozenset()
    rights: frozenset[str] = frozenset()
    access: frozenset[str] = frozenset()
    people: frozenset[str] = frozenset()
    teams: frozenset[str] = frozenset()
    collections: frozenset[str] = frozenset()
    carts: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()
    accounts: frozenset[str] = frozenset()
    messages: frozenset[str] = frozenset()
    secrets: frozenset[str] = frozenset()
    public_keys: frozenset[str] = frozenset()
    code: frozenset[str] = frozenset()
    jobs: frozenset[str] = frozenset()
    backups: frozenset[str] = frozenset()
    vouchers: frozenset[str] = frozenset()
    harmless: frozenset[str] = frozenset()
    many: frozenset[str] = frozenset()
    protections: frozenset[str] = frozenset()
    balances: frozenset[str] = frozenset()
    persons: frozenset[str] = frozenset()
    documents: frozenset[str] = frozenset()
    containers: frozenset[str] = frozenset()
    servers: frozenset[str] = frozenset()
    devices: frozenset[str] = frozenset()
    sensitive: frozenset[str] = frozenset()
    reversible_verbs: frozenset[str] = frozenset()
    amount_arguments: frozenset[str] = frozenset()
    payment_arguments: frozenset[str] = frozenset()
    action_arguments: frozenset[str] = frozenset()
    sql_arguments: frozenset[str] = frozenset()
    command_arguments: frozenset[str] = frozenset()
    sign_in_arguments: frozenset[str] = frozenset()
    role_arguments: frozenset[str] = frozenset()
    member_arguments: frozenset[str] = frozenset()
    grant_arguments: frozenset[str] = frozenset()
    delete_arguments: frozenset[str] = frozenset()
    notice_arguments: frozenset[str] = frozenset()
    admin_arguments: frozenset[str] = frozenset()


class RiskWords(Nouns, frozen=True, kw_only=True):
    rules: list[OwnRule] = []
    read: list[str] = []
    read_by_get: list[str] = []
    create: list[str] = []
    produce: list[str] = []
    change: list[str] = []
    unlink: list[str] = []
    irreversible: list[str] = []
    outward: list[str] = []
    sign_in: list[str] = []
    delete: list[str] = []
    wipe: list[str] = []
    grant: list[str] = []
    pay: list[str] = []
    light: list[str] = []
    also_nouns: list[str] = []
    always_verbs: list[str] = []
    first_only: list[str] = []
    in_place: list[str] = []

    def __post_init__(self) -> None:
        # An entry that could never match would leave its operations under-rated, with no sign of it.
        for entry in sorted(self.entries()):
            if not _can_match(entry):
                raise ValueError(
                    f"'{entry}' should be one or two words in the letters a to z, or a Chinese word"
                )

    def entries(self) -> list[str]:
        return [entry for name in self.__struct_fields__ if name != "rules" for entry in getattr(self, name)]


def _can_match(entry: str) -> bool:
    if not entry.isascii():
        return min(entry) >= "\u3400" and max(entry) <= "\u9fff"
    return (entry.isalpha() and entry.islower()) or 0 < len(split_words(entry)) <= 2
