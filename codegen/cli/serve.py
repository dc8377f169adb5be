"""gen serve"""

import json
import logging
import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from codegen.api.serve import serve
from codegen.cli.options import drafts_option, out_argument, out_option
from codegen.common.printing import counted

if TYPE_CHECKING:
    from codegen.gateway.service.service import Service


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes a free one.  [default: 8080]"
)
@click.option("--host", metavar="ADDRESS", help="The address to listen on.  [default: 127.0.0.1]")
@drafts_option
@click.option("--stdio", is_flag=True, help="Speak MCP on stdin and stdout, as the key in MANIFESTGEN_KEY.")
@out_option
def command(port: int | None, host: str | None, drafts: bool, stdio: bool, out: Path) -> None:
    """Run the gateway: POST /v1/tool/execute, MCP at /mcp, and the approval page."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("manifestgen").setLevel(logging.INFO)

    def greet(service: "Service") -> None:
        how = _stdio_lines(service) if stdio else _http_lines(service, out, host)
        click.echo("\n".join([*_tool_lines(service, drafts), *how]), err=True)

    serve(out=out, host=host, port=port, drafts=drafts, stdio=stdio, started=greet)


def _tool_lines(service: "Service", drafts: bool) -> list[str]:
    tools, served = service.loaded.registry.tools.values(), len(service.gateway.tools)
    left_out = Counter(filter(None, (tool.withheld(drafts) for tool in tools)))
    lines = [f"Serving {counted(served, 'tool')}{', drafts included' if drafts else ''}."]
    if left_out:
        lines.append(f"Left out: {', '.join(f'{count} {why}' for why, count in left_out.items())}.")
    if not served and not drafts:
        lines.append("Finish some with gen fill and gen approve, or try them with --drafts.")
    return lines


def _http_lines(service: "Service", out: Path, host: str | None) -> list[str]:
    url, where = service.gateway.listening_url, out_argument(out)
    plain_reads = (
        tool.id
        for tool in service.gateway.tools.values()
        if tool.manifest.risk_level == "low"
        and "required" not in tool.visible_parameters
        and not (tool.manifest.hidden or tool.manifest.networks)
    )
    settings = service.loaded.config.server
    is_reachable = settings.public_url or (host or settings.host) not in ("0.0.0.0", "::")
    tool_id = next(plain_reads, None)
    call = {"tool_id": tool_id or "gateway.search", "params": {} if tool_id else {"query": "list"}}
    return [
        f"Listening on {url} (MCP: {url}/mcp, approvals: {url}/approvals)",
        *(
            []
            if is_reachable
            else ["Set server.public_url in gateway.yaml, or approval links will lead to loopback."]
        ),
        "Make a first call:",
        f"  KEY=$(gen key alice --role operator{where})",
        f"""  curl {url}/v1/tool/execute -H "Authorization: Bearer $KEY" -d '{json.dumps(call)}'""",
    ]


def _stdio_lines(service: "Service") -> list[str]:
    from codegen.gateway.doors.mcp.stdio import KEY_VARIABLE

    roles = ", ".join(service.loaded.config.server.stdio_roles) or "no role"
    local = f"the local user ({roles}). For more, put a key from gen key in {KEY_VARIABLE}"
    return [
        f"Speaking MCP on stdio as {f'the holder of {KEY_VARIABLE}' if KEY_VARIABLE in os.environ else local}.",
        f"Approvals: {service.gateway.public_url}/approvals",
    ]
