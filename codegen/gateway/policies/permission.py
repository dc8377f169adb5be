"""Who may use a tool at all: by their roles, and by the network that they call from."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from codegen.gateway.caller import Caller, Origin
from codegen.gateway.config import Config
from codegen.gateway.policies.policy import Rejection, ToolCall
from codegen.manifest.roles import Role, may_use
from codegen.manifest.tool import Tool

_OWN_PROCESS = ("python", "stdio")


class Permissions:
    def __init__(self, config: Config, served: Mapping[str, Tool], drafts: bool) -> None:
        self._roles, self._served, self._drafts = config.all_roles, served, drafts
        self._networks = {
            name: [ip_network(text, strict=False) for text in each] for name, each in config.networks.items()
        }
        self._grant = lru_cache(maxsize=4096)(lambda names, tool: may_use(self._named(names), tool.manifest))
        self._usable = lru_cache(maxsize=256)(self._granted_tools)

    def usable(self, caller: Caller) -> Mapping[str, Tool]:
        """The served tools that the caller's roles grant."""
        return self._usable(tuple(caller.roles))

    def roles_grant(self, caller: Caller, tool: Tool) -> bool:
        """The tool need not be served."""
        return self._grant(tuple(caller.roles), tool)

    def allow(self, caller: Caller, origin: Origin, tool: Tool) -> bool:
        is_usable = tool.id in self._served and self.roles_grant(caller, tool)
        return is_usable and (not tool.manifest.networks or self._is_within(origin, tool.manifest.networks))

    def rejection(self, call: ToolCall, tool: Tool) -> Rejection:
        """For a call that `allow` refuses."""
        manifest = tool.manifest
        if tool.id not in self._served:
            return call.reject(
                "TOOL_NOT_FOUND",
                "withheld",
                f"{tool.id} is not served ({tool.withheld(self._drafts)}).",
                "Do not retry. Tell the user that this tool is not available until its owner has approved it.",
            )
        if self.roles_grant(call.context.caller, tool):
            return call.reject(
                "PERMISSION_DENIED",
                "networks",
                f"{tool.id} can't be used from this network.",
                f"Do not retry. Tell the user that it works only from these networks: {', '.join(manifest.networks)}.",
            )
        needs = ", ".join(manifest.required_permissions) or "*"
        return call.reject(
            "PERMISSION_DENIED",
            "permission",
            f"This user's roles do not reach {tool.id}.",
            "Do not retry, and do not try another tool for the same end. Tell the user that they need a "
            f"role that grants {needs} for {manifest.risk_level} risk and {manifest.data_sensitivity} data.",
        )

    def _named(self, names: tuple[str, ...]) -> list[Role]:
        return [role for name, role in self._roles.items() if name in names]

    def _granted_tools(self, names: tuple[str, ...]) -> Mapping[str, Tool]:
        roles = self._named(names)
        return {tool.id: tool for tool in self._served.values() if may_use(roles, tool.manifest)}

    def _is_within(self, origin: Origin, networks: Sequence[str]) -> bool:
        """An unknown address is in no network, and a name that gateway.yaml lacks holds no address."""
        try:
            address = ip_address(origin.address or ("127.0.0.1" if origin.door in _OWN_PROCESS else ""))
        except ValueError:
            return False
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in each for name in networks for each in self._networks.get(name, ()))
