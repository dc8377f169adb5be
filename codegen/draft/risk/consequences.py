"""What a description plainly says that a write goes on to do, beyond what its name tells."""

from codegen.common.patterns import pattern
from codegen.text.sentences import sentence_ends

_OPENING = 600
_IS = r"(?:is|are|will be|gets?) (?:\w+ly |also |then )?"
_PAYER = r"(?:card|customer|buyer|payer|guest|wallet|balance|payment method|amount|money|funds|fee)"
_MESSAGE = r"(?:e-?mails?|sms|text messages?|invitations?)"
_SOME = r"(?:[\w'-]+ ){0,4}"
# A hazard, words of which one must be there so that few patterns ever run, and a pattern that captures the evidence.
_SAYINGS = (
    ("money", "charged|debited|refunded", rf"{_PAYER}s?(?: on file)? {_IS}(charged|debited|refunded)"),
    ("money", "charge|debits|refunds", rf"\b(charges|debits|refunds|will charge) the (?:[\w']+ ){{0,2}}{_PAYER}"),
    ("money", "扣|款|转账",
     r"(?:将|会|自动|立即|并|同时|后)[^可能请持，,。；]{0,12}?(扣[款费]|[退打]款|转账|扣[除减].{0,4}余额|余额.{0,2}扣)"),
    ("money", "扣", r"从[^，,。；]{0,6}(?:余额|账户|钱包)中?(扣[除费款])"),
    ("access", "grants|revokes", rf"\b(?:grants|revokes) {_SOME}(access|permissions?|roles?)\b(?! token)"),
    ("account", "注销", r"(注销)(?:账号|账户|帐号|用户)(?!登录)"),
    ("bulk_delete", "deletes|drops|erases|purges", r"\b(deletes|drops|erases|purges) (?:all|every)\b"),
    ("also_deletes", "and delete", r"\band (deletes?) (?:it|them)\b"),
    ("bulk_delete", "所有|全部", r"(删除|清除|清空)(?![^，,。；]*缓存)[^，,。；]{0,8}(?:所有|全部)"),
    ("outward", "send", rf"\b(?:sends|will send|and send) {_SOME}({_MESSAGE})\b(?! address)"),
    ("outward", "and send", r"\band (sends?) (?:it|them)\b(?! back| to the server)"),
    ("outward", " sent", rf"\b({_MESSAGE}) {_IS}sent"),
    ("outward", "notified|emailed", rf"(?<!you ){_IS}(notified|emailed)"),
    ("outward", "notifies|emails", r"(?<!which )\b(notifies|emails) (?:the|all|each)\b"),
    ("outward", "mail|sms|text message|invitation",
     rf"\b(?:gets|receives|will receive) {_SOME}(?:by|via|an?) ({_MESSAGE})\b"),
    ("outward", "will receive", rf"\bwill receive {_SOME}(notifications?)\b"),
    ("outward", "发|推送", r"(?:发送?|推送)[^，,。；]{0,8}?(短信|邮件|通知)(?!模板|配置|开关|的)"),
    ("outward", "通知", r"(?:短信|邮件|会|将|并|后)(通知)(?!模板|配置|开关)"),
    ("irreversible", "undone|rever|reopened",
     r"(can(?: ?not|['’]t) be (?:undone|rever[st]ed|reopened)|(?:ir|not )reversible)"),
    ("recoverable", "be recovered|be restored|soft", r"(can be (?:recovered|restored)|soft[- ]?delet)"),
    ("recoverable", "软删除|逻辑删除|回收站", r"(软删除|逻辑删除|[入到至]回收站)"),
    ("irreversible", "permanent", r"(?:action|operation|this) is (permanent)"),
    ("irreversible", "全量覆盖", r"(全量覆盖)"),
    ("irreversible", "longer", r"can (no longer) be (?:changed|edited|modified)"),
    ("irreversible", "不可|不能|无法", r"((?:不可|不能|无法)(?:撤销|撤回|恢复|回退|逆|再修改|再更改))"),
)  # fmt: skip
_BY_WORD = {word: (hazard, source) for hazard, words, source in _SAYINGS for word in words.split("|")}
_NOT_MEANT = r"\b(?:no|not|never|without|whether)\b|n't|不|无需|是否"
_LATER = ("whenever", "webhook", "each time", "every time")


def consequences(description: str) -> dict[str, str]:
    """The words that show each hazard, by its name."""
    text, found = description[:_OPENING].lower(), {}
    for word in filter(text.__contains__, _BY_WORD):
        hazard, source = _BY_WORD[word]
        for said in pattern(source).finditer(text):
            if hazard in ("irreversible", "recoverable") or not _is_hedged(text, said.end()):
                found[hazard] = said[1]
    return found


def _is_hedged(text: str, place: int) -> bool:
    """Whether the clause denies the words that end at `place`, or tells of what a setting will do later."""
    ends = [0, *sentence_ends(text, clauses=True), len(text)]
    start, end = max(each for each in ends if each < place), min(each for each in ends if each >= place)
    return any(word in text[start:end] for word in _LATER) or bool(
        pattern(_NOT_MEANT).search(text, start, place)
    )
