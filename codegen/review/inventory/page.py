"""The one HTML file that holds the review app, or the inventory with all its data."""

import gzip
import hashlib
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_args

import msgspec

from codegen.common.data import JsonObject
from codegen.common.parallel import in_shares_after
from codegen.common.rendering import Templates
from codegen.common.resources import TEMPLATES
from codegen.common.web import content_security_policy
from codegen.manifest.model import Language
from codegen.manifest.tool import Tool
from codegen.manifest.wording import layered
from codegen.manifest.workspace import Workspace
from codegen.review.inventory.details import Previews, ToolDetails
from codegen.review.inventory.rows import Inventory

_BUNDLE_TOOLS = 50


def overview(inventory: Inventory) -> JsonObject:
    """What the list of tools needs."""
    questions = Counter(question.gaps[0].file.system for question in inventory.questions)
    systems = [{"name": name, "open_questions": questions[name]} for name in inventory.registry.systems]
    return {"systems": systems, "rows": inventory.rows, "unreadable": inventory.unreadable}


def as_html(inventory: Inventory) -> str:
    """The page needs no server and fetches nothing. The same workspace gives the same bytes."""
    previews, tools = Previews(inventory.registry), [*inventory.registry.tools.values()]
    details = ToolDetails(inventory, previews)
    _ = previews.offered_with_drafts  # once, since each worker would copy all the memory that this reads

    def bundle(some: Sequence[Tool]) -> tuple[list[str], str]:
        content = gzip.compress(msgspec.json.encode([details.of(tool) for tool in some]), 6, mtime=0)
        return [tool.id for tool in some], b64encode(content).decode()

    groups = [tools[start : start + _BUNDLE_TOOLS] for start in range(0, len(tools), _BUNDLE_TOOLS)]
    _, shares = in_shares_after(lambda: None, lambda some: [*map(bundle, some)], groups, len(tools))
    data = {
        "overview": _embedded(overview(inventory)),
        "details": _embedded(
            [{"tools": ids, "content": content} for share in shares for ids, content in share]
        ),
    }
    # Text in the page can't hold the digest of itself, so this is as hard to guess as a random nonce.
    nonce = hashlib.sha256(data["overview"].encode() + data["details"].encode()).hexdigest()
    policy = content_security_policy(nonce, "form-action 'none'")
    return _render(inventory.registry.workspace, "inventory/page.js", nonce, policy, data)


def app_html(workspace: Workspace, nonce: str) -> str:
    """The review app, which holds no data and gets its policy from the server."""
    return _render(workspace, "review/app.js", nonce, "", {})


def _render(workspace: Workspace, entry: str, nonce: str, policy: str, data: Mapping[str, str]) -> str:
    """The scripts are ES modules. An import map holds each one's source, so there is nothing to build or fetch."""
    templates = Templates(workspace.templates)
    folders = dict.fromkeys(("pages", "inventory", entry.partition("/")[0]))
    files = [f"{folder}/{path.name}" for folder in folders for path in sorted((TEMPLATES / folder).iterdir())]
    imports = {name: _module_url(templates, name) for name in files if name.endswith(".js")}
    phrases = {
        language: layered(
            *(root / f"inventory/phrases.{language}.yaml" for root in (TEMPLATES, workspace.templates))
        )
        for language in get_args(Language)
    }
    return templates.render(
        "inventory/page.html.j2",
        entry=entry,
        nonce=nonce,
        policy=policy,
        stylesheets=[name for name in files if name.endswith(".css")],
        modules=_embedded({"imports": imports}),
        data={"phrases": _embedded(phrases), **data},
    )


def _module_url(templates: Templates, name: str) -> str:
    environment = templates.environment
    assert environment.loader
    source = f"{environment.loader.get_source(environment, name)[0]}\n//# sourceURL={name}"
    return f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"


def _embedded(value: Any) -> str:
    """With no `<` in it, no text from a spec can end the element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
