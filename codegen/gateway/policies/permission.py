"""Refusals of a tool that the caller can't use at all, or not from their network."""

from collections.abc import Mapping, Sequence
from ipaddress import IPv6Address, ip_address, ip_network

from codegen.gateway.policies.policy import Rejection, ToolCall
from codegen.manifest.tool import Tool

_OWN_PROCESS = ("python", "stdio")


def withheld(call: ToolCall, tool: Tool, drafts: bool) -> Rejection:
    return call.reject(
        "TOOL_NOT_FOUND",
        "withheld",
        f"{tool.id} is not served ({tool.withheld(drafts)}).",
        "Do not retry. Tell the user that this tool is not available until its owner has approved it.",
    )


def denied(call: ToolCall, tool: Tool) -> Rejection:
    manifest = tool.manifest
    needs = ", ".join(manifest.required_permissions) or "*"
    return call.reject(
        "PERMISSION_DENIED",
        "permission",
        f"This user's roles do not reach {tool.id}.",
        "Do not retry, and do not try another tool for the same end. Tell the user that they need a "
        f"role that grants {needs} for {manifest.risk_level} risk and {manifest.data_sensitivity} data.",
    )


class Networks:
    def __init__(self, named: Mapping[str, Sequence[str]]) -> None:
        self._ranges = {
            name: [ip_network(text, strict=False) for text in each] for name, each in named.items()
        }

    def refusal(self, call: ToolCall, allowed: Sequence[str]) -> Rejection | None:
        """An unknown address, or a name that gateway.yaml lacks, admits nobody."""
        origin = call.origin
        if self._admits(origin.address or ("127.0.0.1" if origin.door in _OWN_PROCESS else ""), allowed):
            return None
        return call.reject(
            "PERMISSION_DENIED",
            "networks",
            f"{call.record.tool_id} can't be used from this network.",
            f"Do not retry. Tell the user that it works only from these networks: {', '.join(allowed)}.",
        )

    def _admits(self, text: str, allowed: Sequence[str]) -> bool:
        try:
            address = ip_address(text)
        except ValueError:
            return False
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in network for name in allowed for network in self._ranges.get(name, ()))
