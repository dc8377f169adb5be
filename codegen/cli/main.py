"""The `gen` command. Each subcommand's module is imported only when it runs."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from codegen import __version__
from codegen.common.errors import InputError
from codegen.common.parallel import reap_workers

COMMANDS = {
    "manifests": "Draft or update manifests from OpenAPI specs.",
    "new": "Start a tool of your own.",
    "learn": "Learn what the spec lacks from recorded traffic.",
    "probe": "Call the low-risk tools, and say which work.",
    "lint": "Find gaps, contradictions, weakened pins and drift.",
    "fill": "Answer the open questions.",
    "review": "Choose, fill in and approve tools in a browser.",
    "resolve": "Settle fields that both a person and the spec changed.",
    "approve": "Mark finished tools ready and pin their risk.",
    "diff": "Show what changed for the agent, riskiest first.",
    "inventory": "List all tools.",
    "catalog": "Render the model's tool catalog.",
    "search": "Find the tools that a request needs.",
    "adapters": "Write adapter stubs and the gateway app.",
    "call": "Try one tool and print its envelope.",
    "serve": "Run the gateway.",
    "key": "Create, list or revoke bearer keys.",
    "approvals": "List or decide waiting calls.",
    "audit": "Look up calls and rank failures.",
    "unlock": "Lift the lock or exclusion that stopped a call.",
}
_GATEWAY_LIBRARIES = (
    "aiohttp anyio apprise authlib cryptography fastapi httpx2 jwt mcp mcp_types multidict opentelemetry "
    "prometheus_client psycopg starlette uvicorn yarl"
).split()


class _Commands(click.Group):
    """Finds the command NAME as `command` in `codegen.cli.NAME`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"codegen.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            problem = str(error)
        except BrokenPipeError:
            raise  # click ends quietly, as after `| head`
        except OSError as error:
            problem = f"{error.filename or 'output'}: {error.strerror or error}. Fix that and run again."
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] not in _GATEWAY_LIBRARIES:
                raise
            problem = 'this command needs the gateway. Install it with: pip install "manifestgen[gateway]"'
        click.echo(f"error: {problem}", err=True)
        raise click.exceptions.Exit(2)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="manifestgen")
def gen() -> None:
    """Turn OpenAPI specs into reviewed tools for agents."""


def main() -> None:
    gc.disable()  # commands build large trees with no cycles. The servers enable it once they have loaded.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")  # the same bytes on Windows
    try:
        gen(prog_name="gen")
    except SystemExit as end:
        # Its files are closed and its output is flushed. A normal exit would only free each object in turn.
        if sys.argv[1:2] == ["manifests"] and end.code == 0:
            reap_workers()
            os._exit(0)
        raise
    finally:
        gc.freeze()  # spares the last collection, at exit
