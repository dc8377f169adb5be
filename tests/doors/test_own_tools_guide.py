"""docs/guides/own-tools.md, against a real Gitea on loopback."""

import json
import os
import subprocess
import sys

import yaml

from codegen.api.audit import audit_records
from codegen.gateway.audit.records import AuditFilter
from tests.doors.support import serving
from tests.gitea import gitea
from tests.guides.support import blocks, shell
from tests.support import edit_yaml

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 20
SHOP = {"owner": "alice", "repo": "shop"}


def in_order(language):
    return [each for group in blocks("own-tools.md", language).values() for each in group]


def test_the_guide(tmp_path):
    draft, new, approve, start, audit, narrow = in_order("sh")
    (short_list, own_tool), (stub, agent) = in_order("yaml"), in_order("python")
    out = tmp_path / "out"
    (tmp_path / "logo.png").write_bytes(PNG)
    with gitea() as git:
        for number in range(13, 25):
            git.api("POST", "/repos/alice/shop/issues", {"title": f"Problem {number}", "body": "It broke."})
        shell(draft.replace("https://git.example.com", git.url) + new, tmp_path, os.environ)
        for name, keys in (("issue.list", short_list), ("issue.comment_and_close", own_tool)):
            edit_yaml(out / f"manifests/gitea/{name}.yaml", lambda data: data.update(yaml.safe_load(keys)))  # noqa: B023
        (out / "adapters/issue_comment_and_close.py").write_text(stub, encoding="utf-8")
        agent_key, alice_key = shell(f"{approve}echo $AGENT_KEY $ALICE_KEY", tmp_path, os.environ).split()[
            -2:
        ]

        env = os.environ | {start.partition("=")[0]: f"token {git.tokens['alice']}", "AGENT_KEY": agent_key}
        with serving(out, env) as gateway:
            command = [sys.executable, "-c", agent.replace("http://127.0.0.1:8080", gateway.url)]
            with subprocess.Popen(
                command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True
            ) as program:
                assert program.stdout.readline() == "It broke.\n"
                approval_id = program.stdout.readline().strip().rpartition("/")[2]
                shown = gateway.decide(alice_key, approval_id).json()["data"]
                assert "'state': 'closed'" in program.stdout.read()
            assert shown["context"]["data"] == {"title": "Problem 24", "state": "open"}

            listing = SHOP | {"limit": 20, "state": "all"}
            short = gateway.post(agent_key, "issue.list", listing)
            whole = gateway.call(agent_key, "issue.list", listing | {"only_fields": ["*"]})
        raw = git.api("GET", "/repos/alice/shop/issues?limit=20&state=all")
        assert len(short.json()["data"]) == 20 and "body" in whole["data"][0]
        assert len(short.text) < len(json.dumps(raw, separators=(",", ":"))) / 4
        assert (tmp_path / "copy.png").read_bytes() == PNG
        comments = git.api("GET", "/repos/alice/shop/issues/24/comments")
        assert [each["body"] for each in comments] == ["Fixed by the new logo."]

    steps = [each for each in audit_records(AuditFilter(), out=out) if each.step_of]
    assert [(each.tool_id, each.approved_by) for each in steps] == [
        ("issue.edit", "alice"),
        ("issue_comment.create", "alice"),
    ]
    assert "issue.edit" in shell(audit + narrow, tmp_path, os.environ)
