"""Per-user upstream credentials. This file is yours: it is never overwritten."""

from codegen.gateway.adapter import Caller, UserCredentials


async def credentials_for(caller: Caller, system: str) -> UserCredentials | None:
    """The caller's own sign-in to `system`, or None to use the system's credentials.

    For example: UserCredentials(headers={"Authorization": f"Bearer {token}"}).
    Raise ToolError("AUTH_REQUIRED", ...) for a user who has yet to sign in there.
    """
    return None
