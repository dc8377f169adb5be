"""A system's `{code, msg, data}` wrapper, and which of its codes mean success, from its replies."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from codegen.common.data import JsonObject, as_list, as_map, value_key
from codegen.common.printing import counted
from codegen.draft.wrapper import WrapperKeys, WrapperRecogniser
from codegen.learn.calls import RecordedCall
from codegen.learn.evidence import ENOUGH, DistinctCount
from codegen.learn.overlay import ROOT, Address, LearnedOverlay
from codegen.learn.privacy import PrivacyFilter
from codegen.manifest.replies import Wrapper
from codegen.text.words import has_chinese, split_words

_RESULT_CODE = re.compile(r"-?\d{1,6}|[A-Z]{1,2}_?\d{1,5}").fullmatch
_MOST_CODES = 200
_LONGEST_MESSAGE = 60
_PLAIN_CHINESE = re.compile(
    "(?:参数|用户|订单|记录|数据|资源|权限|登录|令牌|请求|系统|服务|服务器|操作|库存|余额|账号|密码|验证码|商品|状态|错误|失败|异常|"
    "无效|过期|存在|不足|为空|繁忙|频繁|找到|内部|重复|超时|缺少|没有|不能|允许|授权|请|先|不|未|无|已|或|，)+"
).fullmatch
_FILLERS = frozenset("a an be it do".split())


@dataclass(slots=True)
class _CodeEvidence:
    value: Any
    calls: DistinctCount = field(default_factory=DistinctCount)
    count: int = 0
    with_data: int = 0
    said_success: int = 0
    messages: set[str] = field(default_factory=set)


class WrapperEvidence:
    """Of the replies of one host. Only replies with a 2xx status count, since the others fail by their status."""

    def __init__(self, recogniser: WrapperRecogniser) -> None:
        self._recogniser = recogniser
        self._replies: dict[int, WrapperKeys | None] = {}
        self._codes: dict[str, dict[str, _CodeEvidence]] = defaultdict(dict)

    def add(self, call: RecordedCall, stated: Wrapper | None) -> None:
        """`stated` is the wrapper that the system's file has."""
        data = call.reply.data
        if data is None or not call.is_ok:
            return
        reply = as_map(data)
        keys = self._recogniser.keys_of(reply)
        if stated and stated.code in reply:
            keys = WrapperKeys(stated.code, stated.message, stated.data)
        identity = hash((call.method, call.url.segments))
        if not (keys and type(reply[keys.code]) in (int, str, bool)):
            self._replies.setdefault(identity, None)
            return
        if not (before := self._replies.get(identity)) or not before.data:
            self._replies[identity] = keys
        codes, code = self._codes[keys.code], reply[keys.code]
        if value_key(code) not in codes and len(codes) >= _MOST_CODES:
            return
        evidence = codes.setdefault(value_key(code), _CodeEvidence(code))
        message = str(reply.get(keys.message or "") or "")[: _LONGEST_MESSAGE + 1]
        flag = self._recogniser.flag_in(reply)
        evidence.calls.add(hash((identity, call.url.query)))
        evidence.count += 1
        evidence.with_data += bool(reply.get(keys.data or ""))
        evidence.said_success += reply[flag] is True if flag else self._recogniser.means_success(message)
        if len(evidence.messages) < 2:
            evidence.messages.add(message)

    def conclude(self, stated: Wrapper | None, privacy: PrivacyFilter) -> "LearnedWrapper | None":
        keys = self._recogniser.common_keys(list(self._replies.values()))
        if stated:
            keys = WrapperKeys(stated.code, stated.message, stated.data)
        return LearnedWrapper(keys, self._codes[keys.code], stated, privacy) if keys else None


class LearnedWrapper:
    def __init__(
        self,
        keys: WrapperKeys,
        codes: dict[str, _CodeEvidence],
        stated: Wrapper | None,
        privacy: PrivacyFilter,
    ) -> None:
        self.keys, self._privacy = keys, privacy
        self._codes = {
            code: each
            for code, each in sorted(codes.items())
            if isinstance(each.value, bool) or _RESULT_CODE(code) or privacy.is_code(code)
        }
        self._stated = list(map(value_key, stated.success)) if stated else []
        self._said = [code for code, each in self._codes.items() if 2 * each.said_success > each.count]
        # A failure may carry details as its data, so data alone shows only the likeliest code.
        most = max(self._codes, key=lambda code: self._codes[code].with_data, default="")
        self._likely = self._said or ([most] if most and self._codes[most].with_data else [])

    def is_failure(self, reply: Any) -> bool:
        success = self._stated or self._likely
        return (
            bool(success)
            and self.keys.code in as_map(reply)
            and value_key(reply[self.keys.code]) not in success
        )

    def unwrapped(self, reply: Any) -> Any:
        return reply.get(self.keys.data) if self.keys.data and self.keys.code in as_map(reply) else reply

    def contradictions(self) -> list[str]:
        return [
            f"replies with code {code} said that they succeeded, but wrapper.success does not list it"
            for code in self._said
            if self._stated and code not in self._stated
        ]

    def write(self, overlay: LearnedOverlay, code_fields: list[Address]) -> None:
        """`code_fields` are the schemas of the wrapper's code, beside which a proposal stands."""
        self._write_success(overlay, code_fields)
        success = self._stated or self._likely
        for code, evidence in self._codes.items() if success else ():
            if code not in (*success, *self._said) and not isinstance(evidence.value, bool):
                message = next(iter(evidence.messages)) if len(evidence.messages) == 1 else ""
                if len(evidence.calls) > 1 and self._is_impersonal(message):
                    overlay.edit(ROOT.child("x-error-codes")).setdefault(code, message)

    def _write_success(self, overlay: LearnedOverlay, code_fields: list[Address]) -> None:
        address = ROOT.child("x-wrapper")
        learned = as_list(overlay.get(address).get("success"))
        if self._stated and not learned:  # the spec or a person has said it
            return
        sure = [self._codes[code] for code in self._likely if self._is_sure(code)]
        if sure and not learned:
            named: JsonObject = {role: key for role, key in self.keys._asdict().items() if key}
            overlay.add(address, **named, success=[each.value for each in sure])
            for each in code_fields:
                overlay.withdraw(each, "success")
        elif self._likely and not learned:
            calls = counted(max(len(self._codes[code].calls) for code in self._likely), "recorded call")
            values = [self._codes[code].value for code in self._likely]
            for each in code_fields:
                overlay.propose(each, "success", values, f"it came with a result in {calls}")

    def _is_sure(self, code: str) -> bool:
        evidence = self._codes[code]
        others = sum(each.with_data for each in self._codes.values()) - evidence.with_data
        return len(evidence.calls) >= ENOUGH and (
            code in self._said or evidence.with_data >= ENOUGH * (others + 1)
        )

    def _is_impersonal(self, message: str) -> bool:
        """A message is free text, so it is kept only if it is made of everyday words and nothing else."""
        if has_chinese(message):
            return bool(_PLAIN_CHINESE(message))
        words = [word for word in split_words(message) if word not in _FILLERS]
        is_plain = len(message) <= _LONGEST_MESSAGE and re.fullmatch(r"[A-Za-z][a-z ,'.]*", message)
        return bool(is_plain and words) and all(map(self._privacy.is_everyday_word, words))
