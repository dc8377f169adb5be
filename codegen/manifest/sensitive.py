"""Names of fields that hold secrets, card numbers or identity numbers.

The gateway asks about every key of every result, so a false alarm hides data that the agent needs. A name
counts by how it ends: `reset_password` is a password, while `password_policy` and `token_id` are not.
"""

from functools import lru_cache
from typing import Literal

from codegen.common.words import split_words

Secrecy = Literal["secret", "number"]
"""What grants access, or a card, bank or identity number."""

# Words are joined before look-up, so `api_key`, `apiKey` and `apikey` are one entry.
_SECRETS = """
password passwd pwd passphrase passcode userpass dbpass smtppass secret secretstring secretbinary jwt otp totp
apikey secretkey accesskey privatekey signingkey encryptionkey masterkey sharedkey sessionkey authkey appkey
accountkey adminkey streamkey licensekey subscriptionkey primarymasterkey keymaterial psk
accesstoken refreshtoken authtoken apitoken idtoken clientsecret appsecret connectionstring kubeconfig
recoverycode backupcode mnemonic seedphrase recoveryphrase securityanswer secretanswer smscode
"""
_NUMBERS = """
cardnumber cardno cardnum ccnumber primaryaccountnumber cvv cvv2 cvc cvc2 cardsecuritycode cardpin iban
bankaccountnumber bankaccountno ssn socialsecuritynumber socialinsurancenumber
nationalinsurancenumber nationalid nationalidnumber idcard idcardno idcardnumber identitycard idnumber idno
identitynumber passportnumber passportno driverslicense driverlicense driverslicensenumber
driverlicensenumber drivinglicencenumber taxid taxidnumber taxpayerid aadhaar aadhaarnumber cpf sfzh sfzhm
"""
_ENDINGS: dict[str, Secrecy] = {
    **dict.fromkeys(_SECRETS.split(), "secret"),
    **dict.fromkeys(_NUMBERS.split(), "number"),
}
_WHOLE_NAMES: dict[str, Secrecy] = {
    **dict.fromkeys(("authorization", "proxyauthorization", "cookie", "setcookie"), "secret"),
    **dict.fromkeys(("pin", "pan", "bankcard", "securitycode"), "number"),
}
_CHINESE: dict[str, Secrecy] = {
    **dict.fromkeys(("密码", "口令", "密钥", "秘钥", "私钥", "令牌"), "secret"),
    **dict.fromkeys(("身份证", "身份证号", "身份证号码", "证件号", "证件号码", "卡号", "护照号"), "number"),
}
_FORMS = frozenset(
    {"hash", "value", "plain", "plaintext", "pem", "base64", "data", "confirmation", "confirm"}
)
"""`password_hash` and `private_key_pem` are the same thing in another form."""
_FLAGS = frozenset(
    split_words("""
is has have use uses allow allows require requires need needs enable enabled disable show hide include can
should with without masked max min num
""")
)
_HARMLESS_TOKENS = frozenset(
    split_words("""
page paging pagination next prev previous continuation continue cursor scroll skip sync delta resume start
starting end forward backward marker more after before since position idempotency idempotence client request
change lock concurrency version revision input output prompt completion per first last stop eos bos pad base
quote from to source target native reward design
""")
)
"""Before `token`, these mean a place in a list, a guard against repeats, a piece of text or a coin."""


def is_sensitive_name(name: str) -> bool:
    return secrecy(name) is not None


@lru_cache(maxsize=16384)
def secrecy(name: str) -> Secrecy | None:
    if not name.isascii():
        for ending, kind in _CHINESE.items():
            if name.endswith(ending):
                return kind
    words = split_words(name)
    while len(words) > 1 and (words[-1] in _FORMS or words[-1].isdigit()):
        words = words[:-1]
    if not words or (len(words) > 1 and words[0] in _FLAGS):
        return None
    last = words[-1].rstrip("0123456789")
    if last == "token":
        return "secret" if _HARMLESS_TOKENS.isdisjoint(words[-3:-1]) else None
    ending = last
    for word in (*reversed(words[-4:-1]), ""):
        if found := _ENDINGS.get(ending) or _ENDINGS.get(ending.removesuffix("s")):
            return found
        ending = word + ending
    if last.endswith(("password", "passwd", "apikey")):
        return "secret"
    return _WHOLE_NAMES.get("".join(words))
