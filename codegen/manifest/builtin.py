"""The ids of the gateway's own tools, which no manifest may take."""

from codegen.manifest.model import catalog_name

SEARCH = "gateway.search"
DESCRIBE = "gateway.describe"
EXECUTE = "gateway.execute"
LOAD_MORE = "gateway.load_more"
BUILT_IN_NAMES = frozenset(map(catalog_name, (SEARCH, DESCRIBE, EXECUTE, LOAD_MORE)))
