"""Find the tools that a request needs."""

from pathlib import Path

from codegen.catalog.search.index import Hit, SearchIndex
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace


def search_index(out: Path | str = "out", *, drafts: bool = False) -> SearchIndex:
    """For many searches: load once, then call `.search(query)`."""
    workspace = Workspace(Path(out))
    return SearchIndex(load_registry(workspace).offered(drafts), workspace)


def search(query: str, out: Path | str = "out", *, drafts: bool = False, limit: int = 10) -> list[Hit]:
    """Best first."""
    return search_index(out, drafts=drafts).search(query, limit)
