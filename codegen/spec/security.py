"""How callers prove who they are."""

from collections.abc import Mapping
from typing import Any

from codegen.common.data import as_map
from codegen.spec.model import SecurityScheme
from codegen.spec.references import References
from codegen.spec.source import Place, sequence, text_of


def requirements(given: Any) -> tuple[Mapping[str, tuple[str, ...]], ...]:
    alternatives: list[Any] = [{each: []} if type(each) is str else each for each in sequence(given)]
    return tuple(
        {name: tuple(filter(None, map(text_of, sequence(scopes)))) for name, scopes in each.items()}
        for each in alternatives
        if type(each) is dict
    )


def security_schemes(references: References) -> dict[str, SecurityScheme]:
    root = references.root
    components, at = references.follow(root.data.get("components"), (root, "components"))
    sections: list[tuple[Any, Place]] = [
        references.follow(root.data.get("securityDefinitions"), (root, "securityDefinitions")),
        references.follow(as_map(components).get("securitySchemes"), (*at, "securitySchemes")),
    ]
    return {
        name: _scheme(as_map(references.follow(raw, (*place, name))[0]))
        for section, place in sections
        for name, raw in as_map(section).items()
    }


def _scheme(raw: dict[Any, Any]) -> SecurityScheme:
    kind = text_of(raw.get("type")).lower()
    if kind == "http":
        kind = text_of(raw.get("scheme")).lower()
    if kind == "apikey" and (name := text_of(raw.get("name"))):
        if "sigv4" in text_of(raw.get("x-amazon-apigateway-authtype")).lower():
            return SecurityScheme("signature", "header", name)
        location = text_of(raw.get("in")).lower()
        return SecurityScheme(
            "api_key",
            "query" if location == "query" else "cookie" if location == "cookie" else "header",
            name,
        )
    if kind in ("oauth2", "openidconnect"):
        return _oauth(raw)
    if kind == "mutualtls":
        return SecurityScheme("client_certificate")
    return SecurityScheme("basic" if kind == "basic" else "bearer" if kind == "bearer" else "other")


def _oauth(raw: dict[Any, Any]) -> SecurityScheme:
    def url(flow: str, swagger_flow: str, key: str = "tokenUrl") -> str | None:
        found = raw if raw.get("flow") == swagger_flow else as_map(raw.get("flows")).get(flow)
        return text_of(as_map(found).get(key)).strip() or None

    page, token = (
        url("authorizationCode", "accessCode", "authorizationUrl"),
        url("authorizationCode", "accessCode"),
    )
    return SecurityScheme(
        "oauth2",
        token_url=url("clientCredentials", "application"),
        code_flow=(page, token) if page and token else None,
        password_url=url("password", "password"),
    )
