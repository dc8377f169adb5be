import json
import os
import subprocess
import sys
import textwrap
from functools import partial

import pytest

from tests.regeneration.support import returning
from tests.support import ROOT, gen, openapi, ref, write_yaml


def run(program):
    """In a process of its own, since the test runner's threads rule out forking."""
    source = "from codegen.common.parallel import in_shares\n" + textwrap.dedent(program)
    return subprocess.run(
        [sys.executable, "-c", source], cwd=ROOT, capture_output=True, text=True, timeout=60
    )


def test_every_item_is_worked_on_once_and_in_order():
    done = run("print(all(sum(in_shares(list, range(n)), []) == list(range(n)) for n in (0, 1000, 50_000)))")
    assert done.stdout == "True\n"


def test_an_error_in_any_share_is_raised_as_it_is():
    done = run("""
        def work(share):
            if 20 in share:
                raise KeyError("twenty")
        try:
            in_shares(work, range(1000))
        except KeyError as error:
            print(error)
    """)
    assert (done.stdout, done.stderr) == ("'twenty'\n", "")


def test_the_shares_of_a_worker_that_dies_are_done_again():
    done = run("""
        import os, time
        parent = os.getpid()
        def work(share):
            time.sleep(0.002) if os.getpid() == parent else os._exit(9)
            return list(share)
        print(sum(in_shares(work, range(1000)), []) == list(range(1000)))
    """)
    assert done.stdout == "True\n"


def large_spec():
    """Enough operations, schemas and bytes for every step to be shared."""
    schemas = {
        f"Thing{n}": {"properties": {"code": {"enum": ["007", "P"]}, "next": ref(f"Thing{(n + 1) % 140}")}}
        for n in range(140)
    }
    paths = {
        f"/things{n}/{{id}}": {
            method: {
                "summary": f"{verb} a thing",
                "x-notes": "word " * 1000,
                "responses": returning(ref(f"Thing{n}")),
            }
            for method, verb in (("get", "Get"), ("delete", "Delete"))
        }
        for n in range(140)
    }
    return openapi(paths, components={"schemas": schemas})


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="work is shared only on Linux")
def test_one_core_and_several_write_the_same_bytes(tmp_path):
    spec, results = large_spec(), []
    for name, cores in (("all", os.sched_getaffinity(0)), ("one", {min(os.sched_getaffinity(0))})):
        folder = tmp_path / name
        options = {"preexec_fn": partial(os.sched_setaffinity, 0, cores)}
        write_yaml(folder / "shop.yaml", spec)
        said = [gen(folder, "manifests", "shop.yaml", **options).stdout]
        write_yaml(folder / "shop.yaml", json.loads(json.dumps(spec).replace("{id}", "{key}")))
        commands = (["manifests"], ["lint"], ["catalog", "--drafts", "--format", "mcp"])
        said += [gen(folder, *each, expect=None, **options).stdout for each in commands]
        files = (path for path in folder.rglob("*") if path.is_file() and ".state" not in path.parts)
        results.append((said, {path.relative_to(folder): path.read_bytes() for path in files}))
    assert "280 updated" in results[0][0][1]
    assert results[0] == results[1]
