"""A spec's prose as plain text. Lists, tables and backticks stay, since they carry meaning."""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

from codegen.common.patterns import pattern

_SIGNS_OF_MARKUP = (*"<&[*#\\", "__", "  ", " \n", "\n\n\n", "TODO")
_INVISIBLE = (
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\ufffe\uffff"
    "\U000e0000-\U000e0fff]"
)
_BLOCK_TAGS = "p|div|br|hr|ul|ol|dl|dt|h[1-6]|table|pre|blockquote|details|summary|note|important|para"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|img|sup|sub|small|center|li|dd|thead|tbody|tr|td|th|fullname"
_ATTRIBUTES = r"(?:\s[^<>]{0,2000})?/?>"
_INSIDE = itemgetter(1)  # as r"\1", which `re` expands slowly
# Each rewrite with a piece of text that must be there for it to apply, so that few patterns ever run.
_REWRITES = (
    ("<!--", r"(?s)<!--.*?(?:-->|\Z)", ""),
    ("<", r"(?is)<(script|style)\b[^<>]*>.*?(?:</\1>|\Z)", ""),
    ("<", rf"(?i)</?(?:code|tt|kbd){_ATTRIBUTES}", "`"),
    ("<", rf"(?i)(?:</li>\s*)?<li{_ATTRIBUTES}\s*(?:<p>)?", "\n- "),
    ("</dt>", r"</dt>\s*<dd>", ": "),
    ("<", r"(?i)</t[dh]>[ \n]*(?=<t[dh]|</tr)", " | "),
    ("<", rf"(?i)(?:</tr>\s*)?<tr{_ATTRIBUTES}\s*", "\n| "),
    ("<", rf"(?i)</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}", "\n"),
    ("<", rf"(?i)</?(?:{_INLINE_TAGS}){_ATTRIBUTES}", ""),
    ("![", r"!\[[^\[\]]*\]\([^()]*\)", ""),
    ("](", r"\[([^\[\]]*)\]\((?:[^()\s]++|\([^()]*\))*+(?: \"[^\"]*\")?\)", _INSIDE),
    ("**", r"\*\*(?<![*/]..)(?=[^\s/])([^*\n]+)\*\*", _INSIDE),
    ("__", r"__(?<![\w`]..)([^_\n]* [^_\n]*|[A-Z][^_\n]*)__(?![\w`])", _INSIDE),
    ("# ", r"(?m)^ {0,3}#{1,6} +", ""),
    ("{\\", r"\s*\{\\\Z", ""),  # swaggo cuts a description at the first quote of a JSON sample
    ("\\", r"\\([-_*\[\]#])", _INSIDE),
)


@lru_cache(maxsize=65536)
def clean(text: str) -> str:
    """Without HTML, links, emphasis and invisible characters. The spec's own `TODO` is no question of ours."""
    if not (text.isascii() and text.replace("\n", "").isprintable()):
        text = _visible(text)
    if not has_any(text, _SIGNS_OF_MARKUP):
        return text.strip()
    for sign, source, replacement in _REWRITES:
        if sign in text:
            text = pattern(source).sub(replacement, text)
    if "&" in text and ";" in text:
        import html

        text = _visible(pattern(r"&#?\w{1,30};").sub(lambda entity: html.unescape(entity[0]), text))
    if "  " in text or " \n" in text or "\n " in text:
        text = "\n".join(map(_tidy, text.split("\n")))
    if "\n\n\n" in text:
        text = pattern(r"\n\n\n+").sub("\n\n", text)
    return text.replace("TODO", "Todo").strip()


def has_any(text: str, parts: Iterable[str]) -> bool:
    for part in parts:  # noqa: SIM110 (twice as fast as `any`, and it runs on every description)
        if part in text:
            return True
    return False


def _visible(text: str) -> str:
    text = pattern(_INVISIBLE).sub("", "\n".join(text.splitlines()))
    return pattern(r"[^\S\n ]").sub(" ", text)


def _tidy(line: str) -> str:
    """One space between words. An indented line keeps a short indent, which ties it to its list item."""
    words = " ".join(line.split())
    return f"  {words}" if words and line.startswith("  ") else words
