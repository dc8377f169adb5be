"""What a description plainly says that a write goes on to do, beyond what its name tells."""

from codegen.common.patterns import pattern
from codegen.text.sentences import sentences
from codegen.text.words import has_chinese

_OPENING = 600
_IS = r"(?:is|are|will be|gets?) (?:\w+ly |also |then )?"
_PAYER = r"(?:card|customer|buyer|payer|guest|wallet|balance|payment method|amount|money|funds)"
_MESSAGE = r"(?:e-?mails?|sms|text messages?|invitations?)"
# For each hazard: words of which one must be there, so that few patterns ever run, and the pattern.
_ENGLISH = {
    "money": (
        ("charge", "debit", "refund"),
        rf"{_PAYER}s?(?: on file)? {_IS}(charged|debited|refunded)"
        rf"|\b(charges|debits|refunds|will charge) the (?:[\w']+ ){{0,2}}{_PAYER}",
    ),
    "access": (
        ("grants", "revokes"),
        r"\b(?:grants|revokes) (?:[\w']+ ){0,4}(access|permissions?|privileges|roles?)\b(?! token)",
    ),
    "bulk_delete": (
        ("s all ",),
        r"\b(?:deletes|erases|wipes|purges) (all) (?:the |existing )?(?:data|records)\b(?! (?:of|for|assoc|relat))",
    ),
    "secret": (
        ("a new a", "a jwt", "s an a"),
        r"\b(?:returns|issues|generates) an? (?:new )?(jwt|(?:access|api|auth) (?:token|key))",
    ),
    "outward": (
        ("mail", "sms", "text message", "invitation", "notifie"),
        rf"\b(?:sends|will send|and send) (?:[\w-]+ ){{0,4}}({_MESSAGE})\b(?! address)"
        rf"|\b({_MESSAGE}) {_IS}sent|(?<!you ){_IS}(notified|emailed)|(?<!which )\b(notifies|emails) (?:the|all|each)\b"
        rf"|\b(?:gets|receives|will receive) (?:[\w-]+ ){{0,4}}(?:by|via|an?) ({_MESSAGE})\b",
    ),
    "irreversible": (
        ("undone", "rever", "no longer", "permanent"),
        r"((?:cannot|can not|can['’]t) be (?:undone|reversed|reverted))|(irreversible|not reversible)"
        r"|(?:action|operation|this) is (permanent)|can (no longer) be (?:changed|edited|modified)",
    ),
}
_CHINESE = {
    "money": (
        ("扣", "退", "款", "转账"),
        r"(?:将|会|自动|立即|并|同时|后)[^可能请持，,]{0,12}?(扣款|扣费|退款|转账|打款|扣[除减].{0,4}余额|余额.{0,2}扣)",
    ),
    "outward": (
        ("通知", "短信", "邮件"),
        r"(?:发送?|推送)[^，,]{0,8}?(短信|邮件|通知)(?!模板|配置|开关|的)|(?:短信|邮件|会|将|并|后)(通知)(?!模板|配置|开关)",
    ),
    "irreversible": (
        ("不可", "不能", "无法"),
        r"((?:不可|不能|无法)(?:撤销|撤回|恢复|回退|逆|再修改|再更改))",
    ),
}
_NOT_MEANT = r"\b(?:no|not|never|without|whether)\b|n't|不|无需|是否"
_LATER = ("whenever", "webhook", "each time", "every time")


def consequences(description: str) -> dict[str, str]:
    """The words that show each hazard, by its name."""
    text = description[:_OPENING].lower()
    found: dict[str, str] = {}
    for name, (signs, source) in (_CHINESE if has_chinese(text) else _ENGLISH).items():
        if not any(map(text.__contains__, signs)):
            continue
        for sentence in sentences(text, clauses=True):
            said = any(map(sentence.__contains__, signs)) and pattern(source).search(sentence)
            if said and (name == "irreversible" or not _is_hedged(sentence, said.end())):
                found[name] = said[said.lastindex or 0]
                break
    return found


def _is_hedged(sentence: str, end: int) -> bool:
    """Whether the sentence denies the words that stop at `end`, or tells of what a setting will do later."""
    return any(map(sentence.__contains__, _LATER)) or bool(pattern(_NOT_MEANT).search(sentence, 0, end))
