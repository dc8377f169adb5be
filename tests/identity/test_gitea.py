"""Two users work in a real Gitea as themselves."""

import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from benchmarks.support import free_port
from codegen.api.manifests import manifests
from codegen.api.store import opened_store
from codegen.gateway.store.encryption import KEY_VARIABLE, Cipher
from codegen.gateway.upstream.credentials.accounts import Account
from codegen.manifest.workspace import Workspace
from tests.doors.support import serving
from tests.gitea import gitea
from tests.identity.support import (
    KEYED,
    assert_nowhere,
    click_away,
    consent_in_gitea,
    dump,
    environment,
    exporting_to,
    open_as_new_person,
    recording,
)
from tests.support import edit_yaml, write_yaml

TOKEN_SECONDS = 4
DIARY = {"owner": "bob", "repo": "diary"}


@pytest.fixture(scope="module")
def server():
    settings = f"[oauth2]\nACCESS_TOKEN_EXPIRATION_TIME = {TOKEN_SECONDS}\nINVALIDATE_REFRESH_TOKENS = true\n"
    with gitea(settings=settings) as running:
        yield running


def workspace(folder, server, credentials):
    """One tool from Gitea's own spec, beside the credentials that it drafts."""
    spec = server.spec()
    spec["paths"] = {"/repos/{owner}/{repo}": {"get": spec["paths"]["/repos/{owner}/{repo}"]["get"]}}
    (folder / "gitea.json").write_bytes(msgspec.json.encode(spec))
    manifests(folder / "gitea.json", out=folder / "out")

    def add(system):
        system["base_url"] = server.api_url
        system["credentials"] |= credentials
        system["credentials"]["AuthorizationHeaderToken"]["env"] = "ADMIN_TOKEN"

    edit_yaml(folder / "out/systems/gitea.yaml", add)
    (manifest,) = (folder / "out/manifests/gitea").iterdir()
    return folder / "out", manifest.stem, {"ADMIN_TOKEN": f"token {server.tokens['boss']}"}


def connect(browser, gateway, user, link):
    open_as_new_person(browser, link)
    browser.type("input[type=password]", gateway.key(user=user, kind="person"), "\n")
    consent_in_gitea(browser, user)


def stored_tokens(out):
    with opened_store(out) as (database, _), database.transaction() as tx:
        accounts = tx.scan("account", Account)
    plain = (Cipher(Workspace(out)).decrypt(each.tokens, f"account:{each.id}") for each in accounts)
    return {token for each in plain for token in msgspec.json.decode(each)}


def test_each_user_sees_what_their_own_account_sees(browser, server, postgres, tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEYED[KEY_VARIABLE])
    port = str(free_port())
    public_url = f"http://127.0.0.1:{port}"
    application = {
        "name": "gateway",
        "confidential_client": True,
        "redirect_uris": [f"{public_url}/connect/gitea/callback"],
    }
    client = server.api("POST", "/user/applications/oauth2", application, user="boss")
    mine = {
        "type": "user_oauth",
        "authorization_url": "/login/oauth/authorize",
        "token_url": "/login/oauth/access_token",
        "client_id": client["client_id"],
        "client_secret_env": "CLIENT_SECRET",
    }
    out, tool, admin = workspace(tmp_path, server, {"mine": mine})
    write_yaml(out / "gateway.yaml", {"store": postgres, "server": {"public_url": public_url}})
    keys, logs = {}, []

    def codes(node, times=1):
        with ThreadPoolExecutor(8) as pool:
            asked = {
                user: [pool.submit(node.call, keys[user], tool, DIARY) for _ in range(times)] for user in keys
            }
            return {user: {each.result()["code"] for each in asked[user]} for user in asked}

    def token_requests():
        return [status for _, path, status, _ in server.requests() if path == mine["token_url"]]

    with recording() as collector:
        env = environment(admin, {"CLIENT_SECRET": client["client_secret"]}, exporting_to(collector))
        expected = {"alice": {"NOT_FOUND"}, "bob": {"OK"}}
        with serving(out, env, "--drafts", "--port", port) as node:
            for user in expected:
                keys[user] = node.key("operator", user=user)
                asked = node.call(keys[user], tool, DIARY)
                assert asked["code"] == "AUTH_REQUIRED"
                connect(browser, node, user, asked["connect_url"])
            assert codes(node) == expected
        logs.append(node.log.read_bytes())
        first_tokens = stored_tokens(out)

        with serving(out, env, "--drafts", "--port", port) as node:
            node.log.rename(tmp_path / "restarted.log")
            with serving(out, env, "--drafts") as second, ThreadPoolExecutor(2) as pool:
                time.sleep(TOKEN_SECONDS)
                before = len(token_requests())
                assert list(pool.map(codes, [node, second], [4, 4])) == [expected, expected]
                # Gitea refuses a refresh token that has been used.
                assert set(token_requests()) == {200}
                assert len(token_requests()) >= before + 2
                tokens = first_tokens | stored_tokens(out)
                assert len(tokens) == 8
                database = dump(out, postgres)

                browser.open(f"{public_url}/accounts")
                click_away(browser, "disconnect")
                assert codes(second) == {"alice": {"NOT_FOUND"}, "bob": {"AUTH_REQUIRED"}}
        logs += [second.log.read_bytes(), (tmp_path / "restarted.log").read_bytes()]

    assert {user for _, path, _, user in server.requests() if path == "/api/v1/repos/bob/diary"} <= {
        "alice",
        "bob",
        "-",
    }
    assert "not set" not in b"".join(logs).decode()
    assert_nowhere(
        [*tokens, *keys.values(), client["client_secret"], KEYED[KEY_VARIABLE]],
        database=database,
        logs=b"".join(logs),
        spans=b"".join(each.body for each in collector.requests),
    )


def test_the_systems_own_account_acts_for_each_caller(server, tmp_path):
    out, tool, admin = workspace(
        tmp_path, server, {"sudo": {"type": "caller", "in": "header", "name": "Sudo", "fact": "user"}}
    )
    with serving(out, environment(admin), "--drafts") as node:
        answers = {user: node.call(node.key("operator", user=user), tool, DIARY) for user in ("alice", "bob")}
    assert (answers["alice"]["code"], answers["bob"]["data"]["full_name"]) == ("NOT_FOUND", "bob/diary")
