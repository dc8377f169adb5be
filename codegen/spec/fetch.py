"""Copying a spec over HTTP, from hosts that the user has named, so that later runs need no network."""

import base64
import gzip
import http.client
import json
import posixpath
import re
import time
import zlib
from collections.abc import Callable, Sequence
from typing import Any
from urllib import error, request
from urllib.parse import quote, unquote, unquote_to_bytes, urljoin, urlsplit, urlunsplit

from codegen.common.errors import InputError
from codegen.spec.composition import REFERRING
from codegen.spec.names import safe_name
from codegen.spec.source import Source, check_is_spec
from codegen.yamlio.parsed import MAX_BYTES, TOO_LARGE

MAX_FILES = 5000
_SILENCE_SECONDS = 30
_TOTAL_SECONDS = 300
_DEFAULT_PORTS = {"http": 80, "https": 443}


def fetch_spec(url: str, allow_refs: Sequence[str] = ()) -> dict[str, bytes]:
    """File names to content, the root first. References between the files are made to fit the copies.

    One that can't be fetched keeps its full address, so it becomes a flaw and never names a local file.
    """
    final, content = download(url, lambda _: True)  # the user chose this address, wherever it leads
    root = Source(_without_secrets(final), content)
    check_is_spec(root)
    allowed = [url, final, *allow_refs]
    fetched = {url: (final, root)}
    links: dict[str, dict[str, str]] = {}
    tried, size = {url, final}, len(content)
    waiting = [url]
    for address in waiting:  # grows as it goes
        base, source = fetched[address]
        links[address] = {link: _joined(base, link) for link in _links(source.data)}
        for target in links[address].values():
            if target in tried or not is_allowed(target, allowed):
                continue
            tried.add(target)
            if len(tried) > MAX_FILES or size > MAX_BYTES:
                limits = f"{MAX_FILES:,} files or {MAX_BYTES >> 20} MB"
                raise InputError(
                    f"refers to more than {limits}. Download it and give the root file.", root.address
                )
            try:
                moved, data = download(target, lambda each: is_allowed(each, allowed))
                fetched[target] = moved, Source(_without_secrets(moved), data)
            except InputError:
                continue
            waiting.append(target)
            size += len(data)
    names = _file_names({address: source for address, (_, source) in fetched.items()}, final)
    names.setdefault(final, names[url])
    return {
        names[address]: _relinked(source, names[address], links[address], names)
        for address, (_, source) in fetched.items()
    }


def _joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError:
        return link


def _links(data: Any) -> list[str]:
    """The other documents that references name. A bare word is a schema's name, as in old Swagger."""
    links: dict[str, None] = {}
    waiting = [data]
    for value in waiting:  # grows as it goes
        if type(value) is dict:
            for ref in map(value.get, REFERRING):
                if type(ref) is str and re.search(r"[./\\:%]", link := ref.partition("#")[0]):
                    links[link] = None
            waiting += value.values()
        elif type(value) is list:
            waiting += value
    return list(links)


def _file_names(sources: dict[str, Source], root_url: str) -> dict[str, str]:
    """The host's folders, from the deepest that holds all its files. Other hosts get a folder each."""
    home = _origin(root_url)
    paths = {
        address: unquote(urlsplit(str(source.address)).path) or "/" for address, source in sources.items()
    }
    at_home = {address for address, source in sources.items() if _origin(str(source.address)) == home}
    shared = posixpath.commonpath([posixpath.dirname(paths[address]) for address in at_home])
    names: dict[str, str] = {}
    taken: set[str] = set()
    for address, source in sources.items():
        path = paths[address]
        path = (
            path.removeprefix(shared)
            if address in at_home
            else f"{urlsplit(str(source.address)).netloc}/{path}"
        )
        steps = [safe_name(step) for step in path.split("/") if step.strip(".")] or ["openapi"]
        stem, suffix = posixpath.splitext("/".join(steps))
        if suffix.lower() not in (".json", ".yaml", ".yml"):
            stem, suffix = stem + suffix, ".json" if source.is_json else ".yaml"
        if (stem + suffix).lower() in taken:
            stem += f"-{zlib.crc32(address.encode()):08x}"
        names[address] = stem + suffix
        taken.add(names[address].lower())
    return names


def _relinked(source: Source, name: str, links: dict[str, str], names: dict[str, str]) -> bytes:
    """The content as it was served, unless a reference has to change."""
    changes = {}
    for link, target in links.items():
        if target not in names:
            wanted = quote(_without_secrets(target), safe="%/:@[]")
        else:
            wanted = quote(posixpath.relpath(f"/{names[target]}", posixpath.dirname(f"/{name}")))
        if link != wanted and quote(unquote(posixpath.normpath(link))) != wanted:
            changes[link] = wanted
    if not changes:
        return source.content
    spellings = {each: wanted for link, wanted in changes.items() for each in _spellings(link)}
    choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    written = re.compile(rf"""((?:\$ref|Ref)["']?\s*:\s*["']?)({choices})(?=[\s"'#,}}]|$)""")
    text = written.sub(lambda found: found[1] + spellings[found[2]], source.text)
    if changes.keys() & (set(_links(Source(source.address, text.encode()).data)) - set(changes.values())):
        message = (
            "has a reference that can't be pointed at a local copy. Download the files and give the root."
        )
        raise InputError(message, source.address)
    return text.encode()


def _spellings(link: str) -> tuple[str, ...]:
    escaped = json.dumps(link)[1:-1]
    return link, escaped, escaped.replace("/", "\\/")


def _origin(url: str) -> tuple[str, int] | None:
    """The host and port of an HTTP address; None for anything else."""
    try:
        parts = urlsplit(url)
        if parts.scheme in _DEFAULT_PORTS and parts.hostname:
            return parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]
    except ValueError:
        pass
    return None


def is_allowed(url: str, allowed: Sequence[str]) -> bool:
    """Whether `allowed` names the URL's host: `example.com`, `example.com:8443` or `https://example.com`."""
    wanted, scheme = _origin(url), url.partition(":")[0]
    hosts = (each if "/" in each else f"{scheme}://{each}" for each in allowed)
    return wanted is not None and wanted in map(_origin, hosts)


def _without_secrets(url: str) -> str:
    """The address for messages: a password or a query may hold a token."""
    scheme, separator, rest = url.partition("?")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}{separator}{host.rpartition('@')[2]}{slash}{path}"


def download(url: str, may_visit: Callable[[str], bool]) -> tuple[str, bytes]:
    """The address after redirects, and the content. `may_visit` is asked about each redirect."""
    name = _without_secrets(url)

    class Redirects(request.HTTPRedirectHandler):
        def redirect_request(self, req, fp, code, msg, headers, newurl):  # type: ignore[no-untyped-def]
            if _origin(newurl) is None or not may_visit(newurl):
                fp.close()
                cure = "If you trust that host, add it to allow_refs in the system's file."
                raise InputError(f"redirects to {_without_secrets(newurl)}. {cure}", name)
            return super().redirect_request(req, fp, code, msg, headers, newurl)

    if _origin(url) is None:
        raise InputError("is no http or https address. Correct it, or give a file.", name)
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    path, query = (quote(each, safe="%/:=&?+,;@!$'()*[]") for each in (parts.path, parts.query))
    headers = {"Accept": "application/json, application/yaml, */*;q=0.8", "User-Agent": "manifestgen"}
    wanted = request.Request(urlunsplit((parts.scheme, host, path, query, "")), headers=headers)
    if login:
        basic = base64.b64encode(unquote_to_bytes(login)).decode()
        wanted.add_unredirected_header("Authorization", f"Basic {basic}")
    deadline = time.monotonic() + _TOTAL_SECONDS
    content = bytearray()
    try:
        with request.build_opener(Redirects).open(wanted, timeout=_SILENCE_SECONDS) as answer:
            stream = gzip.GzipFile(fileobj=answer) if answer.headers["Content-Encoding"] == "gzip" else answer
            while chunk := stream.read1(1 << 20):
                content += chunk
                if len(content) > MAX_BYTES:
                    raise InputError(TOO_LARGE, name)
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
            if answer.length:
                raise EOFError("the answer was cut short")
            return url if answer.url == wanted.full_url else answer.url, bytes(content)
    except error.HTTPError as refused:
        refused.close()
        problem = f"the server answered {refused.code}"
    except (OSError, ValueError, EOFError, zlib.error, http.client.HTTPException) as failure:
        problem = str(getattr(failure, "reason", failure))
    raise InputError(
        f"can't be fetched: {problem}. Check the address, or download the file and give that.", name
    )
