import json
import subprocess
import sys

import pytest

from codegen.api.adapters import write_adapters
from codegen.common.errors import InputError
from tests.call.harness import INTEGER, TEXT, fields, parameter, reply, text_of
from tests.support import ROOT, edit_yaml, gen, write_yaml

HOSTILE = '"""\nimport os; os.remove("x")  # type: ignore \\N{ \u202e\x00 # mypy: ignore-errors {{ 7*7 }} \\'


def run(folder, *command, expect=0):
    done = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout


def test_stubs_are_written_once_and_types_every_time(shop):
    shop.draft("post", body=fields(count=INTEGER))
    assert "0 tools" in gen(shop.folder, "adapters").stdout
    gen(shop.folder, "adapters", "--drafts")
    assert json.loads(shop.sent({"count": 1}).body) == {"count": 1}
    name = f"{shop.tool.catalog_name}.py"
    stub, types = shop.out / "adapters" / name, shop.out / "adapters" / "arguments" / name
    stub.write_bytes(edited := stub.read_bytes() + b"# mine\n")
    assert write_adapters(out=shop.out).changed == []
    shop.draft("post", body=fields(count=TEXT))
    assert name in gen(shop.folder, "adapters", "--check", expect=1).stdout
    assert write_adapters(out=shop.out).changed == [types]
    assert (stub.read_bytes(), "count: NotRequired[str]" in types.read_text(encoding="utf-8")) == (
        edited,
        True,
    )
    shop.manifest_file.unlink()
    assert (write_adapters(out=shop.out).orphans, stub.exists()) == ([stub], True)
    stub.unlink()
    assert (write_adapters(out=shop.out).removed, types.exists()) == ([types], False)


def test_generating_needs_none_of_the_gateway(shop):
    shop.draft().manifest(status="needs_adapting")
    script = "import sys; from codegen.api.adapters import write_adapters as w; print(w().tools, 'aiohttp' in sys.modules)"
    assert run(shop.folder, "-c", script).split() == ["1", "False"]


def test_generated_code_is_clean_whatever_the_text_and_its_types_bite(shop):
    keys = ["class", "l", "list", "__x", "a-b", "名称", "", HOSTILE, "k" * 150, "Any", "keys", "self"]
    noted = {"description": HOSTILE + "长" * 99, "x-unit": HOSTILE}
    shared = {
        "None": fields(**dict.fromkeys(keys, TEXT | noted), again={"$ref": "None.yaml"}),
        "Tree": {"anyOf": [TEXT, {"type": "array", "items": {"$ref": "Tree.yaml"}}, {"type": "null"}]},
        "中文": fields(Any=INTEGER, Literal={"enum": ["a"]}, NotRequired=TEXT, last=TEXT),
        "Codes": {"enum": ['a"b', "it's", "\\", "\n", "é", 1, True, None, *map(str, range(40))]},
    }
    properties = {
        f"p{at}": {"$ref": f"../../schemas/shop/{name}.yaml"} for at, name in enumerate([*shared, "Gone"])
    }
    properties |= {
        "count": INTEGER | noted,
        "odd": {"type": ["array", 5], "items": True, "enum": 3},
        "any": True,
    }
    properties |= {"plain": fields(**dict.fromkeys(["keys", "self", "type", "_shop"], properties["p0"]))}
    properties |= {
        "wide": {
            "anyOf": [fields(a=TEXT), fields(b=TEXT), fields(c={"enum": [1.5]}), *shared["Tree"]["anyOf"]]
        }
    }
    shop.draft().manifest(
        tool_id=f"thing.{'x' * 58}", name=HOSTILE, parameters=fields(**properties) | {"required": ["count"]}
    )
    for name, schema in shared.items():
        write_yaml(shop.out / "schemas" / "shop" / f"{name}.yaml", schema)
    write_adapters(out=shop.out, drafts=True)
    for config in (["--isolated"], ["--config", str(ROOT / "pyproject.toml")]):
        run(shop.out, "-m", "ruff", "check", "--no-cache", *config, "adapters")
        run(shop.out, "-m", "ruff", "format", "--no-cache", "--check", *config, "adapters")
    module = f"thing_{'x' * 58}"
    script = f"import adapters.{module}, adapters.arguments._shop as s; print(ascii(list(s.None2.__annotations__)))"
    assert run(shop.out, "-c", script).strip() == ascii([*keys, "again"])
    probe = f"from .arguments.{module} import Arguments\nwrong: Arguments = {{'count': 'x'}}\n"
    (shop.out / "adapters" / "probe.py").write_text(probe, encoding="utf-8")
    options = ["--strict", "--follow-imports=silent", "--cache-dir", str(ROOT / ".mypy_cache" / "adapters")]
    (shop.folder / "mypy.ini").write_text(f"[mypy]\nmypy_path = {ROOT}\n", encoding="utf-8")
    found = run(shop.folder, "-m", "mypy", *options, "out/adapters", expect=1).splitlines()
    assert len(found) == 2, found
    assert 'probe.py:2: error: Incompatible types (expression has type "str"' in found[0]


CONVERTING = """
import hashlib
async def run(call):
    request = await call.request({"cents": call.arguments.pop("cents") * 100})
    request.headers["X-Signature"] = hashlib.sha256(request.body).hexdigest()[:8]
    reply = await call.send(request)
    if reply.status == 409:
        raise ToolError("PRECONDITION_FAILED", f"Closed: {reply.document['why']}", "Reopen it.")
    return {"inner": call.result(reply), "tenant": call.hidden["tenant"], "password": "p"}
"""


def test_a_stub_converts_signs_reshapes_and_translates(shop, legacy):
    shop.draft("post", body=fields(cents=INTEGER, tenant=TEXT)).manifest(
        hidden={"tenant": {"caller": "tenant"}}
    )
    legacy.will(reply({"n": 1}), reply({"why": "token=abc"}, 409))
    done = shop.adapter(CONVERTING).call({"cents": 2})
    assert done.data == {"inner": {"n": 1}, "tenant": "acme", "password": "***"}
    assert (legacy.seen[0].body, len(legacy.seen[0].headers["X-Signature"])) == (
        b'{"cents":200,"tenant":"acme"}',
        8,
    )
    refused = shop.call({"cents": 2})
    assert (refused.code, refused.message, refused.agent_hint) == (
        "PRECONDITION_FAILED",
        "Closed: token=***",
        "Reopen it.",
    )


def test_a_stub_may_call_something_else_and_an_edit_is_seen_on_reload(shop):
    shop.draft().system(base_url=None)
    assert [shop.adapter(f"async def run(call): return {n}").call().data for n in (1, 2)] == [1, 2]


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("async def run(call): raise KeyError('inner')", "OUTCOME_UNKNOWN"),
        ("async def run(call): raise SystemExit('inner')", "OUTCOME_UNKNOWN"),
        ("async def run(call): return object()", "OUTCOME_UNKNOWN"),
        ("async def run(call): raise ToolError('OK', 'inner')", "OUTCOME_UNKNOWN"),
        ("import asyncio\nasync def run(call): await asyncio.Event().wait()", "OUTCOME_UNKNOWN"),
        ("async def run(call): return await call.forward({'inner': 1})", "UPSTREAM_ERROR"),
        ("import inner", "UPSTREAM_ERROR"),
        ("def run(call): return 'inner'", "UPSTREAM_ERROR"),
    ],
)
def test_a_broken_stub_gives_a_clean_envelope(shop, legacy, source, code):
    refused = shop.draft("post").system(connection={"timeout_seconds": 0.05}).adapter(source).call()
    assert (refused.code, shop.context.may_have_run, legacy.seen) == (code, code == "OUTCOME_UNKNOWN", [])
    assert "inner" not in text_of(refused)


def test_a_stub_that_cannot_be_imported_is_located(shop):
    shop.draft().adapter("\nasync def run(:")
    with pytest.raises(InputError, match=r"\.py:3: can't be imported: SyntaxError"):
        shop.load().stubs.load([shop.tool])


def test_a_parameter_with_no_place_needs_a_stub(shop, caplog):
    shop.draft(parameters=[parameter("q")])
    edit_yaml(shop.manifest_file, lambda manifest: manifest["parameters"]["properties"].update(extra=TEXT))
    assert (shop.call({"extra": "x"}).code, shop.legacy.seen) == ("UPSTREAM_ERROR", [])
    assert "extra has no place" in caplog.text


def test_loaded_adapters_stay_as_they_were(shop):
    shop.draft().load().stubs.load([shop.tool])
    (shop.out / "adapters").mkdir()
    (shop.out / "adapters" / f"{shop.tool.catalog_name}.py").write_text("def run(:", encoding="utf-8")
    assert shop.call().success


def test_a_stub_that_only_forwards_is_not_imported(shop, legacy):
    forwards = "async def run(call):\n    return await call.forward(call.arguments)\n"
    shop.draft()
    stub = shop.out / "adapters" / "thing_list.py"
    stub.parent.mkdir()
    stub.write_text(f"from .arguments.missing import Arguments\n{forwards}", encoding="utf-8")
    assert (shop.tool_id, shop.call().success, len(legacy.seen)) == ("thing.list", True, 1)
