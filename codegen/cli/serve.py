"""gen serve"""

import json
import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from codegen.api.serve import serve
from codegen.cli.options import drafts_option, out_argument, out_option
from codegen.common.printing import counted
from codegen.gateway.logs import LogFormat

if TYPE_CHECKING:
    from codegen.gateway.doors.service import Service


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes a free one.  [default: 8080]"
)
@click.option("--host", metavar="ADDRESS", help="The address to listen on.  [default: 127.0.0.1]")
@drafts_option
@click.option("--stdio", is_flag=True, help="Speak MCP on stdin and stdout, as the key in MANIFESTGEN_KEY.")
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    envvar="MANIFESTGEN_WORKERS",
    show_envvar=True,
    help="Processes to run, at most one for each core.",
)
@click.option(
    "--log-format",
    type=click.Choice(get_args(LogFormat)),
    default="text",
    envvar="MANIFESTGEN_LOG_FORMAT",
    show_envvar=True,
    help="json writes one object a line.",
)
@out_option
def command(
    port: int | None,
    host: str | None,
    drafts: bool,
    stdio: bool,
    workers: int,
    log_format: LogFormat,
    out: Path,
) -> None:
    """Run the gateway: POST /v1/tool/execute, MCP at /mcp, and the pages for people."""

    def announce(service: "Service") -> None:
        lines = _tool_lines(service, drafts) + (
            _stdio_lines(service) if stdio else _http_lines(service, host)
        )
        if log_format == "json":
            for line in lines:
                logging.getLogger("manifestgen.gateway").info("%s", line)
        else:
            click.echo("\n".join(lines if stdio else lines + _first_call(service, out)), err=True)

    serve(
        out=out,
        host=host,
        port=port,
        drafts=drafts,
        stdio=stdio,
        workers=workers,
        log_format=log_format,
        started=announce,
    )


def _tool_lines(service: "Service", drafts: bool) -> list[str]:
    served, left_out = len(service.gateway.tools), service.gateway.snapshot.left_out
    lines = [f"Serving {counted(served, 'tool')}{', drafts included' if drafts else ''}."]
    if left_out:
        lines.append(f"Left out: {', '.join(f'{count} {why}' for why, count in left_out.items())}.")
    if not served and not drafts:
        lines.append("Finish some with gen fill and gen approve, or try them with --drafts.")
    return lines


def _http_lines(service: "Service", host: str | None) -> list[str]:
    url, settings = service.gateway.listening_url, service.gateway.config.server
    lines = [f"Listening on {url} (MCP: {url}/mcp, approvals: {url}/approvals)"]
    if not settings.public_url and (host or settings.host) in ("0.0.0.0", "::"):
        lines.append("Set server.public_url in gateway.yaml, or approval links will lead to loopback.")
    return lines


def _first_call(service: "Service", out: Path) -> list[str]:
    url, where = service.gateway.listening_url, out_argument(out)
    plain_reads = (
        tool.id
        for tool in service.gateway.tools.values()
        if tool.manifest.risk_level == "low"
        and "required" not in tool.visible_parameters
        and not (tool.manifest.hidden or tool.manifest.networks)
    )
    tool_id = next(plain_reads, None)
    call = {"tool_id": tool_id or "gateway.search", "params": {} if tool_id else {"query": "list"}}
    return [
        "Make a first call:",
        f"  KEY=$(gen key alice --role operator{where})",
        f"""  curl {url}/v1/tool/execute -H "Authorization: Bearer $KEY" -d '{json.dumps(call)}'""",
    ]


def _stdio_lines(service: "Service") -> list[str]:
    from codegen.gateway.doors.mcp.stdio import KEY_VARIABLE

    roles = ", ".join(service.gateway.config.server.stdio_roles) or "no role"
    local = f"the local user ({roles}). For more, put a key from gen key in {KEY_VARIABLE}"
    return [
        f"Speaking MCP on stdio as {f'the holder of {KEY_VARIABLE}' if KEY_VARIABLE in os.environ else local}.",
        f"Approvals: {service.gateway.public_url}/approvals",
    ]
