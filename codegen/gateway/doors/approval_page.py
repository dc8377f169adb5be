"""The page on which a person decides.

It has no cookie and no session, so there is nothing for another site to ride on. Without a person's bearer
credential it is only a sign-in form; its script asks again with the credential, which stays in the tab's memory.
"""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import msgspec

from codegen.common.data import JsonObject
from codegen.common.rendering import Templates
from codegen.gateway.brakes.approval import Approval
from codegen.gateway.doors.endpoint import Endpoint
from codegen.gateway.doors.refusals import refusal_reply
from codegen.gateway.doors.visit import Reply, Visit
from codegen.manifest.wording import phrases

_POLICY = (
    "default-src 'none'; script-src 'nonce-{0}'; style-src 'nonce-{0}'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@dataclass(frozen=True, slots=True)
class Row:
    """One value among the arguments."""

    path: str
    value: str
    meaning: str
    note: str


def rows(approval: Approval) -> Iterator[Row]:
    def leaves(value: Any, path: str, fields: list[str]) -> Iterator[tuple[str, Any, list[str]]]:
        """`fields` are the legend's names that lead here: `items[].price`, or `*` for any key of a map."""
        if isinstance(value, dict) and value:
            for key, each in value.items():
                further = [f"{field}.{step}" for field in fields for step in (key, "*")]
                known = [
                    field for field in further if any(name.startswith(field) for name in approval.legend)
                ]
                yield from leaves(each, f"{path}.{key}", known)
        elif isinstance(value, list) and value:
            for index, each in enumerate(value):
                inner = [f"{field}[]" for field in fields] if isinstance(each, dict) else fields
                yield from leaves(each, f"{path}[{index}]", inner)
        else:
            yield path, value, fields

    for name, argument in approval.arguments.items():
        note = approval.notes.get(name, "")
        for path, value, fields in leaves(argument, name, [name]):
            text = value if isinstance(value, str) and value else msgspec.json.encode(value).decode()
            meaning = next((approval.legend[field] for field in fields if field in approval.legend), "")
            yield Row(visible(path), visible(text), meaning, note)
            note = ""


def visible(text: str) -> str:
    """A person must see what will be sent, so characters that hide or reorder text are spelt out."""

    def spelt(match: re.Match[str]) -> str:
        hidden = unicodedata.category(match[0]) in ("Cc", "Cf", "Zl", "Zp")
        return f"<U+{ord(match[0]):04X}>" if hidden else match[0]

    return re.sub(r"[^\n -~]", spelt, text)


async def page(visit: Visit) -> Reply:
    service, approval_id = visit.service, visit.scope["path_params"].get("id")
    shown: JsonObject = {"person": None, "approvals": [], "grants": []}
    status = 200
    if visit.secret:
        try:
            person, desk = await service.identities.person(visit.secret), service.gateway.approvals
            if approval_id:
                shown |= {"approvals": [await desk.get(approval_id, person)], "person": person}
            else:
                shown |= {
                    "approvals": await desk.waiting(person),
                    "grants": await desk.grants(person),
                    "person": person,
                }
        except Exception as error:
            status = (await refusal_reply(visit, error)).status
    language, nonce = _language(visit), secrets.token_urlsafe(16)
    html = Templates(service.workspace.templates).render(
        "gateway/approval.html.j2",
        **shown,
        say=phrases(service.workspace, f"gateway/approval.{language}.yaml"),
        language=language,
        nonce=nonce,
        status=status,
        root="../" if approval_id else "./",
        rows=rows,
        visible=visible,
        moment=lambda seconds: datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds"),
    )
    headers = (
        (b"content-security-policy", _POLICY.format(nonce).encode()),
        (b"x-frame-options", b"DENY"),
        (b"referrer-policy", b"same-origin"),
    )
    return Reply(html.encode(), status, b"text/html; charset=utf-8", headers)


def _language(visit: Visit) -> str:
    """That of `?lang=`, else the browser's, else the gateway's."""
    wishes = f"{visit.asked(dict[str, str]).get('lang', '')},{visit.headers.get('accept-language', '')}"
    found = re.search(r"(?:^|,)\s*(en|zh)\b", wishes.lower())
    return found[1] if found else visit.service.loaded.language


ENDPOINTS = tuple(Endpoint("GET", path, page, documented=False) for path in ("/approvals", "/approvals/{id}"))
