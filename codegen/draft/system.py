"""The keys of a system's file that its spec can fill."""

import msgspec

from codegen.common.data import JsonObject
from codegen.draft.credentials import credential_addresses, draft_connection, draft_credentials, variable_name
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.system_parameters import RuleDrafter
from codegen.draft.vocabulary import Vocabulary
from codegen.draft.wordlists import SystemWords
from codegen.draft.wrapper import WrapperDrafter
from codegen.manifest.credentials import Credential
from codegen.manifest.model import Language
from codegen.spec.model import Spec
from codegen.text.words import has_chinese


def draft_system(spec: Spec, system_name: str, vocabulary: Vocabulary, prefix: str) -> JsonObject:
    """The names of its environment variables start with `prefix`."""
    words = vocabulary.record("plumbing", SystemWords)
    language = _language(spec)
    system: JsonObject = {
        "language": language,
        "base_url": spec.base_url,
        "base_url_env": variable_name(prefix, "base url"),
    }
    if credentials := draft_credentials(spec, prefix):
        system["credentials"] = credentials
    system |= draft_connection(spec)
    declared = credential_addresses(msgspec.convert(credentials, dict[str, Credential]))
    if rules := RuleDrafter(spec, prefix, words).rules(declared):
        system["parameters"] = rules
    return system | WrapperDrafter(spec, words).draft(SchemaDrafter(spec, system_name, language, vocabulary))


def _language(spec: Spec) -> Language:
    """Chinese if a third of the prose is. Generators fill in English where the author wrote nothing."""
    texts = [f"{each.summary[:80]}{each.description[:80]}{''.join(each.tags)}" for each in spec.operations]
    texts = [text for text in (spec.title + spec.description[:80], *texts) if text]
    foreign = [text for text in texts if has_chinese(text)]
    chinese = [text for text in foreign if not any("\u3040" <= char <= "\u30ff" for char in text)]  # no kana
    return "zh" if len(chinese) * 3 >= max(len(texts), 1) and len(chinese) * 2 > len(foreign) else "en"
