"""The store's one failure."""

from codegen.common.errors import InputError


class StoreDown(InputError):
    """The store can't be used now. The gateway refuses calls; a command exits 2."""
