"""The gateway inside your own process, with every policy on."""

from pathlib import Path

from codegen.gateway.caller import Caller, Origin
from codegen.gateway.pipeline.gateway import Gateway

__all__ = ["Caller", "Gateway", "Origin", "open_gateway"]


def open_gateway(*, out: Path | str = "out", drafts: bool = False) -> Gateway:
    """Use as `async with open_gateway() as gateway: await gateway.execute(Caller(...), tool_id, params)`."""
    return Gateway.load(out, drafts)
