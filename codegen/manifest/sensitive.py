"""Names of fields that hold secrets, card numbers or identity numbers.

The gateway asks about every key of every result, so a false alarm hides data that the agent needs. A name
counts by how it ends: `reset_password` is a password, while `password_policy` and `token_id` are not.
"""

from functools import lru_cache
from typing import Literal

from codegen.text.words import folded, split_words, unaccented

Secrecy = Literal["secret", "likely", "number"]
"""What grants access; what may, or may only name a key; a card, bank or identity number."""


def _table(**names: str) -> dict[str, Secrecy]:
    kinds: tuple[Secrecy, ...] = ("secret", "likely", "number")
    return {name: kind for kind in kinds for name in names[kind].split()}


# Words are joined before look-up, so `api_key`, `apiKey` and `apikey` are one entry.
_PASSWORDS = """
    password passwd pwd passphrase passcode userpass dbpass smtppass mailpass ftppass adminpass
    contrasena contrasenia senha motdepasse passwort kennwort wachtwoord katasandi matkhau haslo losenord
    """
_CHINESE_PASSWORDS = "密码 口令"
_ENDINGS = _table(
    secret=f"""
    {_PASSWORDS}
    secret secretstring secretbinary secretword secretcode secretphrase jwt otp totp
    apikey secretkey secretaccesskey privatekey signingkey masterkey sharedkey sessionkey authkey accountkey
    adminkey streamkey mchkey subscriptionkey keymaterial psk accesstoken refreshtoken authtoken apitoken idtoken
    sessiontoken bearertoken clientsecret appsecret kubeconfig recoverycode recoverykey backupcode seedphrase
    recoveryphrase securityanswer secretanswer
    """,
    likely="accesskey encryptionkey appkey licensekey connectionstring connstring connstr smscode",
    number="""
    cardnumber cardno cardnum ccnumber primaryaccountnumber cvv cvc cardsecuritycode cardpin iban bankaccountno
    bankaccountnumber ssn socialsecuritynumber socialinsurancenumber nationalinsurancenumber nationalid idcard
    idcardno idcardnumber identitycard idnumber idno identitynumber passportnumber passportno driverslicense
    driverlicense driverslicensenumber driverlicensenumber drivinglicencenumber taxid taxpayerid aadhaar
    aadhaarnumber cpf sfzh sfzhm
    """,
)
_WHOLE_NAMES = _table(
    secret="token",
    likely="authorization proxyauthorization cookie setcookie",
    number="pin pan bankcard creditcard securitycode",
)
_CHINESE_ENDINGS = _table(
    secret=f"{_CHINESE_PASSWORDS} 密钥 秘钥 私钥",
    likely="令牌",
    number="身份证 身份证号 身份证号码 证件号 证件号码 卡号 护照号",
)
_FORMS = frozenset("hash value plain plaintext pem base data confirmation confirm digest salt".split())
"""`password_hash` and `private_key_pem` are the same thing in another form."""
_FLAGS = frozenset(
    """
    is has have use uses allow allows require requires need needs enable enabled disable show hide include can
    should with without masked max min num total
    """.split()
)
_HARMLESS_TOKENS = frozenset(
    """
    page paging pagination next prev previous continuation continue cursor scroll skip sync delta resume start
    starting end forward backward marker more after before since position idempotency idempotence request change
    update lock concurrency version revision input output prompt completion per first last stop eos bos pad base
    quote from to source target native reward design
    """.split()
)
"""Before `token`, these mean a place in a list, a guard against repeats, a piece of text or a coin."""


def is_sensitive_name(name: str) -> bool:
    return secrecy(name) is not None


def is_password_name(name: str) -> bool:
    letters = folded(unaccented(name))
    return secrecy(name) == "secret" and any(
        map(letters.__contains__, (_PASSWORDS + _CHINESE_PASSWORDS).split())
    )


@lru_cache(maxsize=16384)
def secrecy(name: str) -> Secrecy | None:
    if not name.isascii():
        for ending, kind in _CHINESE_ENDINGS.items():
            if name.endswith(ending):
                return kind
    words = split_words(unaccented(name))
    while len(words) > 1 and (words[-1].isdigit() or words[-1].removesuffix("64") in _FORMS):
        words = words[:-1]
    if not words or words[0] in _FLAGS:
        return None
    ending = last = words[-1].rstrip("0123456789")
    found = None
    for word in (*words[-2:-5:-1], ""):  # the longest ending decides
        found = _ENDINGS.get(ending) or (_ENDINGS.get(ending[:-1]) if last[-1:] == "s" else None) or found
        ending = word + ending
    if found:
        return found
    if last == "token" and len(words) > 1:
        return "likely" if _HARMLESS_TOKENS.isdisjoint(words[-3:-1]) else None
    if last.endswith(("password", "passwd", "apikey")):
        return "secret"
    return _WHOLE_NAMES.get("".join(words))
