"""Each folder here is a model-written spec, taken all the way to the request that it describes.

`case.yaml` gives the number of `operations` and, under `expect`, what must hold for each. An argument is
addressed by where it goes: `query.NAME`, `path.NAME`, `header.NAME`, `cookie.NAME`, `body.FIELD` or `body`.

    has, lacks, required   these arguments exist, don't exist, are required
    accepts, rejects       the catalog's schema accepts or rejects each set of arguments
    meanings               the catalog says `value = meaning`; `{}` means that it gives none
    risk                   the level is one of these
    sends                  a call with `given` sends this `target`, `headers` and `json`, `form` or `text`
"""

import json
import re
from email import message_from_bytes
from pathlib import Path
from urllib.parse import parse_qsl, unquote

import pytest
from jsonschema_rs import Draft202012Validator

from codegen.api.call import call_tool
from codegen.api.catalog import catalog
from codegen.api.manifests import manifests
from tests.call.harness import Legacy
from tests.support import read_yaml

CASES = sorted(path.parent for path in Path(__file__).parent.glob("*/case.yaml"))


@pytest.fixture(scope="module")
def legacy():
    with Legacy() as server:
        yield server


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_case(folder, tmp_path, legacy):
    assert list(faults(folder, tmp_path / "out", legacy)) == []


def faults(folder, out, legacy):
    case = read_yaml(folder / "case.yaml")
    manifests(next(folder.glob("spec.*")), out=out, system="api")
    drafts = [read_yaml(path) for path in out.glob("manifests/api/*.yaml")]
    assert len(drafts) == case["operations"]
    release = catalog(out=out, formats=["mcp"], drafts=True, write=False)
    assert release.refusal is None, release.findings
    schemas = {each["name"]: each["inputSchema"] for each in json.loads(release.texts["mcp"])["tools"]}
    by_operation = {"{method} {path}".format(**draft["http"]): draft for draft in drafts}
    for expected in case["expect"]:
        draft = by_operation[expected.pop("operation")]
        subject = Subject(draft, schemas[draft["tool_id"].replace(".", "_")], out, legacy)
        for check, wanted in expected.items():
            for fault in getattr(subject, check)(wanted):
                yield f"{draft['http']['method']} {draft['http']['path']} {check}: {fault}"


class Subject:
    """One tool. Each check is named after its key in case.yaml, and returns what does not hold."""

    def __init__(self, draft, schema, out, legacy):
        self.draft, self.schema, self.out, self.legacy = draft, schema, out, legacy
        self.names = {
            f"{place['in']}.{place['name']}" if "name" in place else place["in"]: name
            for name, place in draft["http"].get("arguments", {}).items()
        }
        assert all(re.fullmatch(r"[a-z_][a-z0-9_]{0,63}", name) for name in schema.get("properties", ()))

    def has(self, addresses):
        return [each for each in addresses if each not in self.names]

    def lacks(self, addresses):
        return [each for each in addresses if each in self.names]

    def required(self, addresses):
        return [each for each in addresses if self.names.get(each) not in self.schema.get("required", ())]

    def accepts(self, samples):
        return [(given, errors) for given in samples if (errors := self._errors(given))]

    def rejects(self, samples):
        return [given for given in samples if not self._errors(given)]

    def risk(self, levels):
        return (
            []
            if self.draft["risk_level"] in levels
            else [(self.draft["risk_level"], self.draft["risk_reason"])]
        )

    def meanings(self, by_address):
        for address, meanings in by_address.items():
            shown = json.dumps(self.schema["properties"][self.names[address]], ensure_ascii=False)
            if "$ref" in shown:
                shown += json.dumps(self.schema["$defs"], ensure_ascii=False)
            said = (
                rf"(?i)(?<!\w){re.escape(str(code))} = [^;]*{re.escape(text)}"
                for code, text in meanings.items()
            )
            if not (
                all(re.search(each, shown, re.ASCII) for each in said) if meanings else " = " not in shown
            ):
                yield address, shown

    def sends(self, calls):
        for wanted in calls:
            self.legacy.seen.clear()
            arguments = self._arguments(wanted.pop("given"))
            envelope = call_tool(self.draft["tool_id"], arguments, out=self.out, base_url=self.legacy.url)
            if not envelope.success:
                yield envelope.message, envelope.agent_hint
                continue
            assert [each.method for each in self.legacy.seen] == [self.draft["http"]["method"]]
            seen = self.legacy.seen[0]
            if _decoded(seen.target) != _decoded(wanted.pop("target")):
                yield seen.target
            for name, value in wanted.pop("headers", {}).items():
                sent = seen.headers.get(name, "")
                if (sent.partition(";")[0] if name == "content-type" else sent) != value:
                    yield name, sent
            for kind, content in wanted.items():
                # Compared as JSON text, since Python takes True for 1.
                if json.dumps(_BODIES[kind](seen), sort_keys=True) != json.dumps(content, sort_keys=True):
                    yield seen.body

    def _arguments(self, given):
        key = (
            {"idempotency_key": "case-key-0001"}
            if "idempotency_key" in self.schema.get("required", ())
            else {}
        )
        return key | {self.names[address]: value for address, value in given.items()}

    def _errors(self, given):
        return [
            error.message for error in Draft202012Validator(self.schema).iter_errors(self._arguments(given))
        ]


def _decoded(target):
    path, _, query = target.partition("?")
    return [unquote(each) for each in path.split("/")], sorted(parse_qsl(query, keep_blank_values=True))


def _form(seen):
    kind = seen.headers["content-type"]
    if not kind.startswith("multipart/"):
        return parse_qsl(seen.body.decode(), keep_blank_values=True)
    parts = message_from_bytes(f"content-type: {kind}\n\n".encode() + seen.body).get_payload()
    return [
        (part.get_param("name", header="content-disposition"), part.get_payload(decode=True).decode())
        for part in parts
    ]


_BODIES = {"json": lambda seen: json.loads(seen.body), "text": lambda seen: seen.body.decode(), "form": _form}
