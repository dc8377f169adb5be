"""Getting ready to plan while another core reads the spec."""

import os
from pathlib import Path

import jsonschema_rs  # noqa: F401 (for the examples of most large specs)

from codegen.generate.merge.history import ManifestSummaries
from codegen.generate.model import Options, Settings
from codegen.generate.sources import SystemSource
from codegen.generate.system import plan_system
from codegen.manifest.selection import Selection
from codegen.manifest.workspace import Workspace
from codegen.spec.read import read_spec

_SAMPLE = """\
openapi: 3.1.0
paths:
  /users/{id}/files:
    post:
      operationId: files/addFile
      summary: Add a file
      description: "Adds a <b>file</b> (see [this](there)) &amp; **more** ’.\\n\\nUse it once. It can't be undone."
      parameters:
        - {name: size, in: query, type: integer, description: "In bytes:\\n- 1 one\\n- 2 two\\n\\nP (paid), 1 or 2."}
        - {name: kind, in: query, type: string, enum: [A, P], description: "`A`: all, `P` = paid. It is one; P (paid)"}
        - {name: wait, in: query, type: integer, description: The number of seconds.}
"""


def warm_up() -> None:
    """Plan a tiny spec, which loads the word lists and compiles the patterns that a real one needs."""
    nowhere = Path(os.devnull)
    reading = read_spec(nowhere, project=nowhere, content={nowhere: _SAMPLE.encode()})
    source = SystemSource(
        "sample", None, {"spec": ""}, Settings(), Selection(), reading, lambda _: reading, {}
    )
    plan_system(Workspace(nowhere), source, Options(check=True), ManifestSummaries(), ())
