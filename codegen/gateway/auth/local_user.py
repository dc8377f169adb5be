"""The account that runs this process."""

import getpass

from codegen.common.errors import InputError


def local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise InputError("this account has no name to put on record. Set USER, or use a key.") from None
