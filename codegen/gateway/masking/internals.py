"""Keeping a legacy system's internals, such as stack traces, SQL and addresses, out of its error messages.

A message is kept up to the first sign of internals, and only if what is left is whole sentences.
"""

import re

from codegen.text.sentences import sentence_ends

_READ = 2000
_KEPT = 400

_TRACE = r"""
    Traceback\ \(most | (?i:stack\ ?trace) | Caused\ by | nested\ exception | goroutine\ \d | \bpanic: | Fatal\ error
  | \bat\ [\w$.<>]{1,200}\ ?\( | \bFile\ " | \bon\ line\ (?:<b>)?\d
  | \w\.(?:java|py|php|rb|go|cs|vb|[cm]?js|ts|kt|scala|groovy|jsp|aspx?|cfm|cpp|c|rs|exs?|erl|p[lm]|lua|swift|dart)
    (?::(?:line\ )?|,?\ line\ )\d
  | \bpanicked\ at\b
"""
_CLASSES = r"""
    [a-z](?:Exception|Error|Throwable|Fault)\b | \b[A-Z]+(?:Exception|Error)\b | \bException\b | \w::\w
  | \b(?:[a-z][a-z0-9_]*\.){2,}[A-Z]\w | \b(?:[A-Z][A-Za-z0-9]+\.){2,}[A-Z]\w
  | \b(?:java|javax|jakarta|System|Microsoft)\.[A-Za-z]
  | \b[A-Z]\w+\\[A-Z]\w | \b[A-Z]\w+(?:Controller|ServiceImpl|Mapper|Dao|DAO|Repository|DTO|Dto)\b
  | (?i:null\ ?pointer|nil\ pointer|NoneType|object\ reference\ not\ set|undefined\ (?:method|index|variable|is\ not)
        |cannot\ read\ propert|has\ no\ attribute|go\ struct\ field|\bpanic\b)
"""
_SQL = r"""
    \bSELECT\b | \b(?:ORA|PLS|TNS)-\d | \bSQL | SQL\b | \#\#\# | \b(?:pq|psycopg2?|sql):
  | (?i:\bselect\s+(?:\*|distinct\b|count\(|[\w.`"]+\s*,|[\w.`"]+\s+from\s+[\w.`"]+\s*(?:where\b|;|$|limit\b|order\ by))
      | \binsert\s+into\s | \bupdate\s+[\w.`"]+\s+set\s | \bdelete\s+from\s+[\w.`"]+\s+where\b | \bwhere\s+[\w.`"]+\s*=
      | \b(?:drop|alter|truncate)\s+table\b | duplicate\ (?:entry|key\ value)
      | (?:unique|foreign\ key|check|null|integrity)\ constraint
      | unknown\ column | invalid\ (?:object|column)\ name\ ['"] | incorrect\ syntax\ near
      | no\ such\ (?:table|column) | \b(?:table|relation|column)\ ['"`] | for\ column\b | deadlock
      | syntax\ error\ at | \bjdbc: | \bodbc\b
      | \b(?:mysql|mariadb|sqlite|postgres(?:ql)?|mongo(?:db)?|redis)\b[^.]{0,30}(?:error|fail|refus|:)
      | access\ denied\ for\ user | E11000)
"""
_MACHINE = r"""
    (?<![\w/])/(?:home|usr|var|opt|etc|srv|app|root|tmp|www|data|mnt|Users)/[\w.-] | \b[A-Za-z]:\\ | \\\\\w
  | \bE(?:CONN[A-Z]+|NOTFOUND|TIMEDOUT|NOENT)\b | (?i:dial\ tcp|connection\ refused|no\ such\ host)
  | (?i:</?(?:html|head|body|title|h[1-6]|pre|script|style|div|table|!doctype)\b) | -----BEGIN
"""
INTERNALS = re.compile("|".join((_TRACE, _CLASSES, _SQL, _MACHINE)), re.VERBOSE)
CRASH = re.compile(
    r"""
    Traceback\ \(most\ recent | ^[\w.]{1,200}Exception\b | ^[\w.]{1,200}[a-z]Error: | ^\*\*\ \([\w.]+Error\)
  | ^[ \t]+at\ (?:[\w$.<>/]{1,200}\ ?\(.*\)|.{1,300}:\d+\)?\r?$) | \.rb:\d+:in\ | \bat\ \S{1,300}\.p[lm]\ line\ \d
  | ^goroutine\ \d+\ \[ | ^panic: | \bpanicked\ at\b | ^(?:PHP\ )?Fatal\ error | \.php(?:</b>)?\ on\ line\b
  | ^ORA-\d | SQLSTATE | error\ in\ your\ SQL\ syntax | \berror\ '800[0-9a-f]{5}'
    """,
    re.MULTILINE | re.VERBOSE,
)
"""What only a crash writes, for telling one from a plain-text result."""

_ADDRESS = re.compile(
    r"""
    \b[a-z][a-z0-9+]{1,20}://[^\s"'<>，。]*[^\s"'<>，。.,;)]
  | (?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\d|\.\d)(?::\d+)?
  | \[[0-9a-f:]{0,40}::?[0-9a-f:]{0,40}\]:\d+ | \b(?:f[cd][0-9a-f]{2}|fe80):[0-9a-f:]+
  | (?<![\w.@-])[\w.-]{1,200}
    \.(?:local|localdomain|internal|intranet|lan|corp|svc|cluster|consul|private)\b[\w.-]*(?::\d+)?
  | (?<![\w.@-])(?:[a-z0-9-]{1,63}\.){2,8}(?:com|net|org|io|cn|cloud|dev)\b(?::\d+)?
  | (?<![\w.:-])(?:[a-z][\w-]{0,62}(?:\.[a-z][\w-]{0,62}){1,8}:\d{2,5}
      | [a-z][\w-]{0,62}:(?:1433|1521|3306|5432|5672|6379|80[0-9]{2}|8443|9092|9200|11211|27017))\b
  | \blocalhost\b(?::\d+)?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_TOKEN = re.compile(
    r"\beyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*|(?<=Bearer )[\w.~+/=-]{12,}|\b[sr]k[-_][\w-]{12,}", re.ASCII
)
_LONG_NUMBER = re.compile(
    r"(?<![0-9A-Za-z-])(?:\d{17}[\dXx]|\d(?:[ -]?\d){12,18}|\d{3}-\d\d-\d{4})(?![0-9A-Za-z-])"
)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def without_internals(message: str) -> str:
    """What a model may read of an error message; perhaps nothing."""
    message = _LINE_BREAK.sub("\n", message[:_READ])
    if sign := INTERNALS.search(message):
        message = message[: max(sentence_ends(message[: sign.start()], clauses=True), default=0)]
    message = _TOKEN.sub("***", _ADDRESS.sub("[address]", message))
    message = _LONG_NUMBER.sub(lambda number: "***" if _is_personal(number[0]) else number[0], message)
    message = " ".join("".join(each if each.isprintable() else " " for each in message).split()).rstrip(";；")
    return message if len(message) <= _KEPT else f"{message[:_KEPT]}…"


def _is_personal(number: str) -> bool:
    """A card by Luhn's check, a Chinese identity number by its date of birth, or a US social security number."""
    if re.fullmatch(r"\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]|\d{3}-\d\d-\d{4}", number):
        return True
    digits = [int(each) for each in reversed(number) if each.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0
