import json
import os

from tests.call.harness import INTEGER, TEXT, Legacy, fields, parameter, reply
from tests.support import edit_yaml, gen, openapi, write_yaml


def call(shop, *args, **options):
    return gen(shop.folder, "call", shop.tool_id, *args, **options)


def test_a_read_prints_its_envelope_and_its_handle_works(shop):
    shop.draft(parameters=[parameter("q")])
    with Legacy() as other:
        other.will(reply(list(range(25))))
        envelope = json.loads(call(shop, "--args", '{"q": "杭"}', "--base-url", f"{other.url}/v9").stdout)
    assert (other.seen[0].target, envelope["data"]) == ("/v9/things?q=%E6%9D%AD", list(range(20)))
    handle = json.dumps({"handle": envelope["meta"]["more"][0]["handle"]})
    rest = gen(shop.folder, "call", "gateway_load_more", "--args", "-", input=handle)
    assert json.loads(rest.stdout)["data"] == [20, 21, 22, 23, 24]


def test_a_write_is_shown_and_asked_about(shop, legacy):
    shop.draft("post", body=fields(n=INTEGER)).system(
        credentials={"main": {"type": "bearer", "env": "SHOP_KEY"}}
    )
    environment = os.environ | {"SHOP_KEY": "s3cr3t"}
    shown = call(shop, "--args", '{"n": 1}', "--dry-run", env=environment).stdout
    assert shown.startswith(f"POST {legacy.url}/things\n")
    assert shown.endswith('Authorization: Bearer ***\n\n{"n":1}\n')
    refused = call(shop, input="", expect=1)
    assert ("--yes" in refused.stderr, "SHOP_KEY" in refused.stderr, refused.stdout, legacy.seen) == (
        True,
        True,
        "",
        [],
    )
    assert json.loads(call(shop, input="y\n").stdout)["success"]
    assert len(legacy.seen) == 1


def test_a_failed_call_exits_1_with_its_envelope(shop):
    shop.draft(path="/things/{id}", parameters=[parameter("id", "path")])
    assert json.loads(call(shop, "--args", '{"id": ".."}', expect=1).stdout)["code"] == "PARAM_FORMAT_ERROR"
    unknown = json.loads(gen(shop.folder, "call", f"{shop.tool_id}x", expect=1).stdout)
    assert (unknown["code"], f"Did you mean {shop.tool_id}?" in unknown["agent_hint"]) == (
        "TOOL_NOT_FOUND",
        True,
    )


def test_wrong_usage_exits_2_with_the_cure(shop, legacy):
    shop.draft(parameters=[parameter("tenant", schema=TEXT)]).manifest(
        hidden={"tenant": {"caller": "tenant"}}
    )
    assert "Write one object" in call(shop, "--args", "[1]", expect=2).stderr
    assert "--caller tenant=VALUE" in call(shop, expect=2).stderr
    for wrong in ("/api", ""):
        assert "base URL" in call(shop, "--caller", "tenant=a", "--base-url", wrong, expect=2).stderr
    call(shop, "--caller", "tenant=a")
    assert [each.target for each in legacy.seen] == ["/things?tenant=a"]


def test_a_call_knows_as_much_of_the_systems_other_tools_as_the_gateway(tmp_path, legacy):
    done = {"responses": {"200": {"description": "OK"}}}
    update = done | {"parameters": [parameter("If-Match", "header")]}
    paths = {"/apples": {"put": update}, "/pears": {"get": done}}
    write_yaml(tmp_path / "shop.yaml", openapi(paths, servers=[{"url": legacy.url}]))
    gen(tmp_path, "manifests", "shop.yaml")
    apples, pears = sorted((tmp_path / "out/manifests/shop").iterdir())
    legacy.will(reply({"access_token": "t0ken-t0ken"}, headers={"ETag": '"v2"'}))
    assert json.loads(gen(tmp_path, "call", pears.stem).stdout)["meta"]["etag"] == '"v2"'

    # With no base_url of the system's, a relative token_url starts from that of its first tool.
    client = {"type": "oauth2", "token_url": "token", "client_id_env": "ID", "client_secret_env": "KEY"}
    system = {"base_url": None, "credentials": {"main": client}}
    edit_yaml(tmp_path / "out/systems/shop.yaml", lambda data: data.update(system))
    edit_yaml(apples, lambda data: data["http"].update(base_url=f"{legacy.url}/a"))
    edit_yaml(pears, lambda data: data["http"].update(base_url=f"{legacy.url}/p"))
    gen(tmp_path, "call", pears.stem, env=os.environ | {"ID": "app", "KEY": "s3cr3t"})
    assert [each.target for each in legacy.seen[1:]] == ["/a/token", "/p/pears"]
