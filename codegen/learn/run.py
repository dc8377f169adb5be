"""One run of learning for one system: reading its spec, keeping its risks, and planning the files to write."""

import os
from dataclasses import dataclass
from pathlib import Path

from codegen.common.data import JsonObject
from codegen.common.errors import InputError, did_you_mean
from codegen.draft.system import draft_system
from codegen.draft.vocabulary import Vocabulary
from codegen.generate.ratings import assessments
from codegen.generate.sources import check_system_name, spec_reader
from codegen.learn.calls import Url
from codegen.learn.layout import SpecLayout
from codegen.learn.learner import Learner, Traffic
from codegen.learn.overlay import ROOT, LearnedOverlay
from codegen.learn.report import LearningReport
from codegen.manifest.documents import Document
from codegen.manifest.model import HIGH_RISKS, RISKS
from codegen.manifest.plan import Plan
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from codegen.spec.model import Operation, Spec
from codegen.spec.source import Source
from codegen.yamlio.edit import rewrite
from codegen.yamlio.write import dump

_SPEC_HEADER = "# This system came with no spec. Its operations are in the overlay that gen learn writes.\n"


@dataclass(frozen=True)
class Learned:
    system: str
    overlay: Path
    report: LearningReport
    plan: Plan
    is_new_system: bool

    @property
    def is_changed(self) -> bool:
        """Whether the traffic showed anything new."""
        return bool(self.plan.paths())

    def save(self, workspace: Workspace) -> None:
        if self.is_changed:
            with workspace.locked():
                self.plan.apply(lambda: None)


def system_named(workspace: Workspace, name: str, is_new: bool) -> str:
    """As the workspace spells it. Unless it `is_new`, a name that is near a system's is taken for a slip."""
    check_system_name(name)
    systems = workspace.system_names()
    if known := next((each for each in systems if each.lower() == name.lower()), None):
        return known
    # erp2 and erp-eu are named after erp on purpose.
    alike = [each for each in systems if _non_letters(each) == _non_letters(name)]
    if not is_new and (near := did_you_mean(name, alike)):
        raise InputError(f"there is no system {name}.{near} To start one with that name, add --new.")
    return name


def _non_letters(name: str) -> list[str]:
    return [character for character in name if not character.isalpha()]


def given_url(base_url: str | None) -> Url | None:
    """The value of --base-url."""
    url = Url.parse(base_url or "")
    if base_url is not None and url is None:
        raise InputError(
            f"the base URL can't be {base_url!r}. Write it whole, such as https://erp.example.com/api."
        )
    return url


def plan_learning(workspace: Workspace, name: str, traffic: Traffic, base_url: str | None) -> Learned:
    """Writes nothing. A system that does not exist yet gets an empty spec."""
    system_file, relative = workspace.system_file(name), f"overlays/{name}.learned.yaml"
    document = Document.read(system_file) if system_file.exists() else None
    system = document.as_record(System) if document else System(spec=f"specs/{name}/spec.yaml")
    read = spec_reader(workspace, name, system)
    spec_file, overlay = read.args[0], LearnedOverlay((workspace.root / relative).resolve(), name)
    is_new_spec = document is None and not spec_file.exists()
    content = {spec_file: _empty_spec(name, None)} if is_new_spec else {}
    others = [path for path in read.keywords["overlays"] if path != overlay.path]
    spec = read(overlays=others, content=content).spec
    layout = SpecLayout(Source(spec_file, content.get(spec_file)), overlay)
    kept = {operation.key for operation in spec.operations}
    original = read(overlays=[], selected=lambda _: False).spec.unselected if others else ()
    removed = [Operation(each.method, each.path) for each in original if each.key not in kept]

    vocabulary = Vocabulary(workspace)
    addresses = (os.environ.get(system.base_url_env or ""), system.base_url, spec.base_url)
    fixed = given_url(base_url)
    own_urls = [fixed] if fixed else [url for each in addresses if (url := Url.parse(each or ""))]
    report = Learner(spec, removed, system, vocabulary, layout).learn(traffic, own_urls, is_fixed=bool(fixed))

    plan = Plan()
    if not overlay.is_changed:
        return Learned(name, overlay.path, report, plan, document is None)
    # The learned overlay goes first, so that a person's overlays can change or remove what it adds.
    learned = read(overlays=[overlay.path, *others], content=content | {overlay.path: overlay.text.encode()})
    _keep_risks(spec, learned.spec, system, vocabulary, layout)
    _keep_wrapper(spec, learned.spec, vocabulary, overlay)
    overlay.plan(plan)
    if is_new_spec:
        path = "/".join(filter(None, own_urls[0].segments)) if own_urls else ""
        plan.create(
            spec_file.parent, spec_file.name, _empty_spec(name, f"{report.origin}/{path}".rstrip("/"))
        )
    if document is None:
        data: JsonObject = {"system_version": 1, "spec": system.spec, "overlays": [relative]}
        plan.create(system_file.parent, system_file.name, dump(data).encode())
    elif overlay.path not in read.keywords["overlays"]:
        data = document.data | {"overlays": [relative, *system.overlays]}
        plan.changed[system_file] = document.text, rewrite(document.text, data)
    return Learned(name, overlay.path, report, plan, document is None)


def _empty_spec(name: str, base_url: str | None) -> bytes:
    servers = {"servers": [{"url": base_url}]} if base_url else {}
    spec = {"openapi": "3.1.0", "info": {"title": name, "version": "1"}, **servers, "paths": {}}
    return (_SPEC_HEADER + dump(spec)).encode()


def _keep_risks(
    before: Spec, after: Spec, system: System, vocabulary: Vocabulary, layout: SpecLayout
) -> None:
    """Drafting reads schemas too: a POST that turns out to return a page of records would pass for a read."""
    earlier, later = (assessments(spec, system, vocabulary) for spec in (before, after))
    for operation in before.operations:
        was, now = earlier[operation.key], later.get(operation.key, earlier[operation.key])
        address = layout.operation(operation)
        if RISKS.index(now.risk_level) < RISKS.index(was.risk_level):
            layout.overlay.add(
                address.child("x-agent"), risk_level=was.risk_level, risk_reason=was.risk_reason
            )
        if now.auto_execute and not was.auto_execute and was.risk_level not in HIGH_RISKS:
            layout.overlay.add(address.child("x-gram"), confirm="session")


def _keep_wrapper(before: Spec, after: Spec, vocabulary: Vocabulary, overlay: LearnedOverlay) -> None:
    """Drafting takes the wrapper of most results. Without it, a failure with HTTP 200 would pass for a success."""
    earlier, later = (draft_system(spec, "", vocabulary, "") for spec in (before, after))
    if "wrapper" in earlier and "wrapper" not in later:
        overlay.add(ROOT.child("x-wrapper"), **earlier["wrapper"])
        errors = {code: each["meaning"] for code, each in earlier.get("errors", {}).items()}
        overlay.add(ROOT.child("x-error-codes"), **errors)
