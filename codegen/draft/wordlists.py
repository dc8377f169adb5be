"""The shapes of the word lists for systems, parameters and prose. The files under words/ explain each key."""

from typing import Literal

from codegen.analysis.id_sources.finders import IdWords
from codegen.analysis.wordlists import Entries, Word
from codegen.analysis.wordlists import word_set as word_set
from codegen.yamlio.records import Record

KnownParameter = Literal["page", "page_size", "limit", "offset", "cursor", "query", "sort", "direction"]


class SystemWords(Record, frozen=True, kw_only=True):
    credentials: Entries = []
    likely_credentials: Entries = []
    possible_credentials: Entries = []
    credential_signs: Entries = []
    paging_signs: Entries = []
    hidden: dict[Literal["header", "query", "cookie"], Entries] = {}
    hidden_if_described: dict[str, str] = {}
    idempotency_headers: Entries = []
    wrapper: dict[Literal["code", "flag", "message", "data"], Entries] = {}
    success_signs: Entries = []
    failure_signs: Entries = []
    range_signs: Entries = []
    error_headings: Entries = []
    error_signs: dict[str, Entries] = {}


class ParameterWords(IdWords, frozen=True, kw_only=True):
    known: dict[KnownParameter, Entries] = {}
    plain: Entries = []
    states: Entries = []
    vague: Entries = []
    short_words: Entries = []
    signs: dict[str, Word] = {}


class ProseWords(Record, frozen=True, kw_only=True):
    use_when: Entries = []
    do_not_use: Entries = []
    pointers: Entries = []
    seen_effects: Entries = []
    lasting_effects: Entries = []
