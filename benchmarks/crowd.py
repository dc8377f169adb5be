"""Impatient agents: many at once, each repeating its calls, and a person who approves only some."""

import asyncio
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import aiohttp

from codegen.common.data import JsonObject

_REPEATS = 3
_PATIENCE_SECONDS = 120
_MIX = {"order.get": 40, "order.create": 30, "order.cancel": 10, "order.close": 8, "order.delete": 12}


@dataclass
class Crowd:
    session: aiohttp.ClientSession
    urls: list[str]
    keys: dict[str, str]
    """By user."""
    approver_key: str
    codes: Counter[str] = field(default_factory=Counter)
    """Of the calls that were answered."""
    lost: int = 0
    """Requests that met no gateway, or lost it."""
    store_down: int = 0
    approved: set[str] = field(default_factory=set)
    successes: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """For each write's order id, the numbers that the shop gave in its answers."""
    _random: random.Random = field(default_factory=lambda: random.Random(6))

    async def work(self, number: int) -> None:
        """One thing that a user wants done, under an order id of its own."""
        [tool_id] = self._random.choices(list(_MIX), list(_MIX.values()))
        user = self._random.choice(list(self.keys))
        order_id = f"{user}-{number}"
        # order.close is idempotent and gets no key, so only its approval keeps it from running twice.
        key = {} if tool_id in ("order.get", "order.close") else {"idempotency_key": f"key-{number}"}
        body = {"tool_id": tool_id, "params": {"order_id": order_id} | key}
        first, *_ = await self._race(user, body, 1 if tool_id == "order.get" else _REPEATS)
        if first["code"] == "RISK_NEED_CONFIRM":
            if number % 2:
                self.approved.add(order_id)
                await self._post(
                    f"/v1/approvals/{first['approval_id']}", self.approver_key, {"approve": True}
                )
            await self._race(user, body, _REPEATS)

    async def _race(self, user: str, body: JsonObject, times: int) -> list[JsonObject]:
        answers = await asyncio.gather(
            *(self._post("/v1/tool/execute", self.keys[user], body) for _ in range(times))
        )
        for answer in answers:
            self.codes[answer["code"]] += 1
            if answer["success"] and times > 1:
                self.successes[body["params"]["order_id"]].add(answer["data"]["number"])
        return answers

    async def _post(self, path: str, key: str, body: JsonObject) -> JsonObject:
        """The same request, to any node, until one answers with its store up."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                url, headers = self._random.choice(self.urls) + path, {"Authorization": f"Bearer {key}"}
                try:
                    async with self.session.post(url, json=body, headers=headers) as response:
                        answer: JsonObject = await response.json()
                except aiohttp.ClientError:
                    self.lost += 1
                else:
                    if "reach its store" not in answer["message"]:
                        return answer
                    self.store_down += 1
                await asyncio.sleep(0.3)
