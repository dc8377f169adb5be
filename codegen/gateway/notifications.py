"""Telling approvers that a call waits for them, through Apprise.

A message names the user, the tool and the risk, and links to the approval. It holds no arguments. Each receiver
has a thread of its own, so a slow one delays neither calls nor the other receivers.
"""

import logging
import math
import re
import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from codegen.common.errors import InputError, did_you_mean
from codegen.gateway.config import NotifyTarget, with_variables
from codegen.gateway.errors import log
from codegen.manifest.model import RISKS, Language, Risk
from codegen.manifest.registry import Registry
from codegen.manifest.wording import phrases

if TYPE_CHECKING:
    from codegen.gateway.policies.approval import Approval

_BACKLOG = 1000
_CLOSING_SECONDS = 3
_NAME_LENGTH = 100
_MARKUP = re.compile(r"[^\w .@+|-]|(?<![^\W_])@")
"""What a chat could read as markup, a link or a mention. An email address is none of those."""


class Notifier:
    def __init__(self, targets: Sequence[str | NotifyTarget], registry: Registry, language: Language) -> None:
        self._receivers = [
            _Receiver(
                NotifyTarget(url=each) if isinstance(each, str) else each, f"notify[{number}]", registry
            )
            for number, each in enumerate(targets)
        ]
        self._say = phrases(registry.workspace, f"gateway/sign_in.{language}.yaml") if targets else None

    def approval_needed(self, approval: "Approval", url: str) -> None:
        """Returns at once."""
        if self._say is None:
            return
        values = {
            "user": _MARKUP.sub("?", approval.user[:_NAME_LENGTH]),
            "tool": approval.tool_id,
            "system": approval.system,
            "risk": approval.risk_level,
            "minutes": math.ceil(round(approval.expires - approval.created) / 60),
            "url": url,
        }
        title, body = self._say("notification_title", **values), self._say("notification", **values)
        for receiver in self._receivers:
            if receiver.wants(approval.risk_level, approval.system):
                receiver.post(title, body)

    def finish(self) -> None:
        """Waits briefly for the messages that are still going out."""
        deadline = time.monotonic() + _CLOSING_SECONDS
        for receiver in self._receivers:
            if thread := receiver.thread:
                thread.join(max(0, deadline - time.monotonic()))


class _Receiver:
    """`name` stands for it in messages, since its URL holds a secret."""

    def __init__(self, target: NotifyTarget, name: str, registry: Registry) -> None:
        import apprise

        file = registry.workspace.gateway_file
        for system in target.systems:
            if system not in registry.systems:
                cure = did_you_mean(system, registry.systems) or " Name one in systems/."
                raise InputError(f"{name}.systems: there is no system {system}.{cure}", file)
        url = with_variables(target.url, name, file)
        # Apprise's own messages can quote a URL's token.
        logging.getLogger("apprise").setLevel(logging.CRITICAL)
        # Apprise's thread pool would delay the exit.
        self._apprise = apprise.Apprise(asset=apprise.AppriseAsset(async_mode=False))
        if not self._apprise.add(url):
            raise InputError(f"{name} is not an Apprise URL. Write one such as json://HOST/PATH.", file)
        self._target, self._name = target, name
        self._queue: deque[tuple[str, str]] = deque()
        self._lock = threading.Lock()
        self.thread: threading.Thread | None = None

    def wants(self, risk: Risk, system: str) -> bool:
        target = self._target
        return RISKS.index(risk) >= RISKS.index(target.min_risk) and system in (target.systems or [system])

    def post(self, title: str, body: str) -> None:
        with self._lock:
            if len(self._queue) >= _BACKLOG:
                log.warning("%s is %d messages behind, so it is not told: %s", self._name, _BACKLOG, title)
                return
            self._queue.append((title, body))
            if self.thread is None:
                self.thread = threading.Thread(target=self._deliver, name=self._name, daemon=True)
                self.thread.start()

    def _deliver(self) -> None:
        """A failed message is not sent again, since it may have arrived."""
        while message := self._next():
            title, body = message
            if not self._apprise.notify(body, title, body_format="text"):
                log.warning(
                    "%s could not be told: %s. Try its URL with: apprise -vv -b test URL", self._name, title
                )

    def _next(self) -> tuple[str, str] | None:
        with self._lock:
            if self._queue:
                return self._queue.popleft()
            self.thread = None
            return None
