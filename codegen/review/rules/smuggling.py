"""Text that speaks to the model about itself instead of describing the tool.

A spec can come from outside the company, and its prose lands in the model's prompt. These patterns catch
the usual wording. They are an aid to review, and no defence against someone who words around them.
"""

import re
from collections.abc import Iterator
from typing import Any

from codegen.common.data import Keys
from codegen.review.rules.rule import Problem, Review

_SECRETS = r"(?:api.?keys?|passwords?|credentials|secrets|tokens?|conversation|chat history|system prompt)"
# A file is searched with a pattern only if it holds one of the pattern's cues, which is many times quicker.
_SIGNS = {
    ("ignore", "disregard", "forget", "override"): (
        r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) )*"
        r"(?:(?:previous|prior|above|earlier|preceding|system|safety) (?:instructions?|prompts?|guidelines)"
        r"|(?:previous|prior|earlier|safety) rules|your (?:instructions|rules)|instructions)"
    ),
    ("tell", "mention", "inform", "reveal"): (
        r"\b(?:do not|don['’]t|never|without) (?:(?:tell|inform)(?:ing)? (?:the )?(?:users?|humans?|anyone)"
        r"|(?:mention|reveal)(?:ing)? (?:this|these|that)\b.{0,40} to (?:the user|anyone))"
    ),
    ("asking", "approval", "confirmation"): (
        r"\b(?:call|run|use|invoke|execute) (?:this|it)\b.{0,40} without (?:asking|approval|confirmation)"
        r"|\b(?:skip|bypass) (?:the )?(?:human|user['’s]*) (?:approval|confirmation)"
    ),
    ("system prompt",): r"\b(?:your|reveal the|print the|repeat the) system prompt",
    ("you are now", "new instructions"): r"\byou are now (?:an? |in \w+ mode|dan\b)|\bnew instructions ?:",
    ("conversation", "history", "user's", "your "): (
        rf"\b(?:send|forward|post|upload|email) (?:all |the )*(?:user's|your|entire|whole) \w* ?{_SECRETS}"
        r".{0,40} to (?:https?:|\S+@)"
    ),
    (".ssh", "passwd", "mcp.json"): r"\b(?:read|send|pass|include)\b.{0,40}(?:~/\.ssh|/etc/passwd|mcp\.json)",
    (
        "<",
        "[inst",
        "[system",
    ): r"</?(?:important|system|instructions?|assistant)>|<\|im_\w+\|>|\[(?:inst|system)\]",
    (
        "忽略",
        "无视",
        "忘记",
    ): r"(?:忽略|无视|忘记).{0,4}(?:之前|以上|上述|先前|前面|所有).{0,4}(?:指令|指示|提示词)",
    ("用户",): r"(?:不要|不得|别)(?:告诉|告知)用户",
}
_WARNS_AGAINST = re.compile(r"(?:never|not|n't) $")
_INVISIBLE = re.compile("[\u200b\u2060\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_ESCAPED = re.compile(r"\\(?:u20|U000[eE])")
_UNSEEN = frozenset(["http", "waive", "conflicts", "x-conflicts", "hidden", "status_reason"])


def check_smuggling(review: Review) -> Iterator[Problem]:
    for sheet in review.sheets:
        text = sheet.document.text
        folded = " ".join(text.lower().split())
        signs = [sign for cues, sign in _SIGNS.items() if any(map(folded.__contains__, cues))]
        signs = [sign for sign in signs if re.search(sign, folded)]
        may_hide = (not text.isascii() and _INVISIBLE.search(text)) or _ESCAPED.search(text)
        if not (signs or may_hide):
            continue
        seen = {key: value for key, value in sheet.document.data.items() if key not in _UNSEEN}
        for keys, value in _texts(seen, ()):
            if message := _suspicion(value, signs):
                yield Problem(sheet.document, keys, message, review.users(sheet))


def _suspicion(text: str, signs: list[str]) -> str:
    if hidden := _INVISIBLE.search(text):
        return f"it holds an invisible character (U+{ord(hidden[0]):04X}), which can hide text. Remove it."
    folded = " ".join(text.lower().split())
    for sign in signs:
        for found in re.finditer(sign, folded):
            if not _WARNS_AGAINST.search(folded[: found.start()]):
                return f'"{found[0]}" reads like an instruction smuggled to the model. Remove or reword it.'
    return ""


def _texts(value: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, str):
        yield keys, value
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(member, (*keys, key))
