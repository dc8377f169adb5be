"""A scripted legacy system on loopback, and a real workspace that calls it."""

import asyncio
import json
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from codegen.api.manifests import manifests
from codegen.gateway.caller import Caller
from codegen.gateway.config import ResultLimits
from codegen.gateway.context import CallContext, new_trace_id
from codegen.gateway.envelope import Envelope, encode
from codegen.gateway.messages import Messages
from codegen.gateway.pipeline.executor import Executor
from codegen.gateway.pipeline.stored_results import FileResultCache
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from tests.support import openapi, read_yaml, write_yaml

ADA = Caller("ada", claims={"tenant": "acme"})
TEXT, INTEGER = {"type": "string"}, {"type": "integer"}


@dataclass
class Seen:
    method: str
    target: str
    headers: Message
    body: bytes
    port: int


def reply(body=b"{}", status=200, kind="application/json", headers=None):
    content = (
        body if isinstance(body, bytes) else (body if isinstance(body, str) else json.dumps(body)).encode()
    )

    def answer(handler):
        handler.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(content), **(headers or {})}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return answer


def hang_up(handler):
    handler.close_connection = True


def silence(handler):
    handler.rfile.read(1)  # until the client gives up
    handler.close_connection = True


def stream(kind, first, repeated=None):
    """A reply with no end: it repeats, or else falls silent."""

    def answer(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", kind)
        handler.end_headers()
        handler.wfile.write(first)
        while repeated:
            handler.wfile.write(repeated)
        silence(handler)

    return answer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(Seen(self.command, self.path, self.headers, body, self.client_address[1]))
        script = self.server.script
        (script.pop(0) if len(script) > 1 else script[0])(self)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass


class Legacy(ThreadingHTTPServer):
    """Gives its scripted answers in turn, and the last one from then on."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.seen, self.script = [], [reply()]
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def will(self, *answers):
        self.script = list(answers)

    def handle_error(self, *_):
        pass  # clients hang up on purpose

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def parameter(name, place="query", schema=TEXT, **rest):
    return {"name": name, "in": place, "schema": schema, "required": place == "path", **rest}


def fields(**properties):
    return {"type": "object", "properties": properties}


class Shop:
    """A workspace with one tool, drafted from a real spec and then edited as a person would."""

    def __init__(self, folder, legacy):
        self.folder, self.legacy, self.out = folder, legacy, folder / "out"
        self.executor, self.limits, self.links = None, ResultLimits(), {}
        self.runner = asyncio.Runner()

    def draft(
        self,
        method="get",
        path="/things",
        parameters=(),
        body=None,
        kind="application/json",
        returns=None,
        encoding=None,
        accept="application/json",
        body_required=True,
        **spec,
    ):
        content = {"content": {accept: {"schema": returns}}} if returns else {}
        operation = {"parameters": list(parameters), "responses": {"200": {"description": "OK", **content}}}
        if body:
            media = {"schema": body} | ({"encoding": encoding} if encoding else {})
            operation["requestBody"] = {"required": body_required, "content": {kind: media}}
        return self.draft_from(
            openapi({path: {method: operation}}, servers=[{"url": self.legacy.url}], **spec)
        )

    def draft_from(self, document):
        (self.folder / "shop.json").write_text(json.dumps(document), encoding="utf-8")
        manifests(self.folder / "shop.json", out=self.out)
        (self.manifest_file,) = (self.out / "manifests" / "shop").iterdir()
        self.tool_id = self.manifest_file.stem
        return self

    def manifest(self, **changes):
        return self._edit(self.manifest_file, changes)

    def system(self, **changes):
        return self._edit(self.out / "systems" / "shop.yaml", changes)

    def adapter(self, source, name=None):
        path = self.out / "adapters" / f"{name or self.tool_id.replace('.', '_')}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"from codegen.gateway.adapter import *\n{source}", encoding="utf-8")
        self.unload()
        return self

    def _edit(self, path, changes):
        write_yaml(path, read_yaml(path) | changes)
        self.unload()
        return self

    def load(self):
        if self.executor is None:
            workspace = Workspace(self.out)
            registry = load_registry(workspace)
            assert not registry.problems
            self.tool = registry.tools[self.tool_id]
            self.executor = Executor(
                registry, Messages(workspace, **self.links), FileResultCache(workspace), self.limits
            )
        return self.executor

    def unload(self):
        if self.executor:
            self.runner.run(self.executor.close())
        self.executor = None

    def call(self, arguments=None, caller=ADA, key=None):
        executor, self.context = self.load(), CallContext(caller, new_trace_id(), key)
        checked = executor.check(self.tool, arguments or {}, self.context)
        if isinstance(checked, Envelope):
            return checked
        return self.runner.run(executor.run(self.tool, checked, self.context))

    def answer(self, *args, **options):
        """The envelope for one scripted reply."""
        self.legacy.will(reply(*args, **options))
        return self.call()

    def sent(self, arguments=None, **options):
        envelope = self.call(arguments, **options)
        assert envelope.success, envelope
        return self.legacy.seen[-1]

    def more(self, handle, caller=ADA, allowed=True, only_fields=None):
        return self.runner.run(
            self.load().load_more(handle, CallContext(caller, new_trace_id()), lambda _: allowed, only_fields)
        )


def text_of(envelope):
    return encode(envelope).decode()
