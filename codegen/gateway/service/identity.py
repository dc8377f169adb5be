"""From a bearer secret to the agent's caller or to a person. No secret is ever both."""

from collections.abc import Mapping
from dataclasses import replace

import jwt

from codegen.gateway.auth import keys
from codegen.gateway.auth.jwts import FETCH_SECONDS, Tokens
from codegen.gateway.auth.keys import Key, Person
from codegen.gateway.caller import Caller
from codegen.gateway.failure import DO_NOT_RETRY, ToolError, log
from codegen.gateway.pipeline.gateway import Gateway

_FACT_LENGTH = 200
_SIGN_IN = "Do not retry with the same credentials. Ask the user to sign in."


class Identities:
    """Every refusal is a ToolError."""

    def __init__(self, gateway: Gateway, tokens: Tokens | None) -> None:
        self._gateway, self._tokens = gateway, tokens

    async def caller(self, secret: str, spoken_for: Mapping[str, str] | None = None) -> Caller:
        """`spoken_for` holds the `user` whom an application is acting for, and any further facts."""
        holder = await self._holder(secret)
        if isinstance(holder, Person) or (isinstance(holder, Key) and holder.kind == "person"):
            hint = f"{DO_NOT_RETRY} It must never be given to an agent. Make the agent its own with gen key."
            raise ToolError(
                "PERMISSION_DENIED", "This credential decides approvals and calls no tools.", hint
            )
        caller = holder.caller() if isinstance(holder, Key) else holder
        if spoken_for is None:
            return caller
        if not (isinstance(holder, Key) and holder.kind == "application"):
            hint = f"{DO_NOT_RETRY} Leave out X-On-Behalf-Of, or use an application's key."
            raise ToolError("PERMISSION_DENIED", "This credential may not speak for users.", hint)
        facts = dict(spoken_for)
        if not all(0 < len(each) <= _FACT_LENGTH and each.isprintable() for each in facts.values()):
            hint = f"Send X-On-Behalf-Of and each fact as 1 to {_FACT_LENGTH} printable characters."
            raise ToolError("PARAM_FORMAT_ERROR", "The user spoken for is not valid.", hint)
        user, department = facts.pop("user"), facts.pop("department", None)
        # What the key itself says can't be talked away.
        return replace(
            caller, user=user, department=caller.department or department, claims={**facts, **caller.claims}
        )

    async def person(self, secret: str) -> Person:
        holder = await self._holder(secret)
        person = holder.person() if isinstance(holder, Key) else holder
        if not isinstance(person, Person):
            hint = f"{DO_NOT_RETRY} Give the user the approval link; they decide with their own key."
            raise ToolError("PERMISSION_DENIED", "An agent's credential can't see or decide approvals.", hint)
        return person

    async def _holder(self, secret: str) -> Key | Caller | Person:
        if not secret:
            hint = f"Send the header Authorization: Bearer KEY. {_SIGN_IN}"
            raise ToolError("AUTH_REQUIRED", "No bearer key or token was sent.", hint)
        if self._tokens and not secret.startswith(keys.PREFIX):
            return await _token_holder(self._tokens, secret)
        key = await self._gateway.find_key(secret)
        if key is None:
            raise ToolError("AUTH_REQUIRED", "The key is not known.", _SIGN_IN)
        if key.lapsed():
            raise ToolError("AUTH_EXPIRED", "The key has expired or was revoked.", _SIGN_IN)
        return key


async def _token_holder(tokens: Tokens, secret: str) -> Caller | Person:
    try:
        return await tokens.holder(secret)
    except jwt.ExpiredSignatureError:
        raise ToolError("AUTH_EXPIRED", "The token has expired.", _SIGN_IN) from None
    except (jwt.PyJWKClientConnectionError, jwt.PyJWKSetError, OSError, ValueError) as error:
        # Not the user's fault, so it must not count as a failed sign-in.
        log.warning("the identity provider's keys can't be fetched: %s", error)
        message, hint = "The token can't be checked just now.", "Nothing was changed. Try again shortly."
        raise ToolError("UPSTREAM_ERROR", message, hint, retry_after_seconds=FETCH_SECONDS) from None
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError, jwt.MissingRequiredClaimError) as error:
        # The signature held, so the reason is safe to give, and it is what an integrator needs.
        raise ToolError("AUTH_REQUIRED", f"The token is not for this gateway. {error}.", _SIGN_IN) from None
    except jwt.PyJWTError:
        raise ToolError("AUTH_REQUIRED", "The token is not valid.", _SIGN_IN) from None
