"""CPU time that the gateway spends on one reply, from its bytes to the envelope: python -m benchmarks.replies

For another checkout's figures: PYTHONPATH=../before python benchmarks/replies.py
"""

import json
import tempfile
import time
from pathlib import Path
from typing import Any

from tests.call.harness import Legacy, Shop, reply

_PROSE = "Steps to reproduce:\n1. Add an item, then open the cart.\n2. Pay, and see the total change.\n" * 4


def _order(number: int) -> dict[str, Any]:
    lines = [{"sku": f"A-{each}", "quantity": each, "price": 12.5} for each in range(3)]
    return {"id": number, "status": "P", "created_at": "2025-03-31T09:30:00Z", "paid": True, "lines": lines}


def _ticket(number: int) -> dict[str, Any]:
    user = {"id": 7, "login": "ada", "email": "ada@example.com", "avatar": "https://example.com/a/7?size=80"}
    return {"id": number, "title": "Checkout fails", "body": f"{number}. {_PROSE}", "user": user}


REPLIES = {
    "one order": _order(1),
    "1 MB of orders": [_order(number) for number in range(4200)],
    "8 MB of orders": [_order(number) for number in range(32_000)],
    "1 MB of tickets": [_ticket(number) for number in range(1900)],
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Legacy() as legacy:
        shop = Shop(Path(folder), legacy).draft()
        for name, value in REPLIES.items():
            body = json.dumps(value).encode()
            legacy.will(reply(body))
            calls = max(min(1_000_000 // len(body), 500), 1)
            rounds = []
            for _ in range(7):
                start = time.process_time()
                assert all(shop.call().success for _ in range(calls))
                rounds.append((time.process_time() - start) / calls)
            print(f"{name}: {min(rounds) * 1000:.2f} ms, the mock system's share included")
        shop.unload()


if __name__ == "__main__":
    main()
