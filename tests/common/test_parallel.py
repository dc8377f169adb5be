import subprocess
import sys
import textwrap

from tests.support import ROOT


def run(program):
    """In a process of its own, since the test runner's threads rule out forking."""
    source = "from codegen.common.parallel import in_shares\n" + textwrap.dedent(program)
    return subprocess.run(
        [sys.executable, "-c", source], cwd=ROOT, capture_output=True, text=True, timeout=60
    )


def test_every_item_is_worked_on_once():
    done = run("print(sorted(sum(in_shares(list, range(1000)), [])) == list(range(1000)))")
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
