"""gen key"""

from pathlib import Path

import click
import msgspec

from codegen.api.key import create_key, list_keys, revoke_keys, sign_out
from codegen.cli.options import out_option
from codegen.common.printing import counted, indented_json, table
from codegen.gateway.audit.records import timestamp
from codegen.gateway.auth.keys import Key, Kind

_ADVICE = {
    "agent": "Give it to the agent as a bearer token. It can't decide approvals.",
    "application": "The application that holds it may speak for any user.",
    "person": "It decides approvals and calls no tools. Never give it to an agent.",
}


@click.command()
@click.argument("user", required=False)
@click.option(
    "--role", "roles", multiple=True, metavar="ROLE", help="reader, operator, approver, or your own."
)
@click.option(
    "--person", is_flag=True, help="A person's own key, for approvals. Implied by --role approver alone."
)
@click.option(
    "--speaks-for-users", is_flag=True, help="An application's key, which names a user in each call."
)
@click.option("--department", metavar="NAME", help="For budgets and hidden parameters.")
@click.option("--application", metavar="NAME", help="The agent application, for budgets and the audit.")
@click.option("--claim", "claims", multiple=True, metavar="NAME=VALUE", help="A fact for hidden parameters.")
@click.option("--days", type=float, help="Expire after this many days.")
@click.option("--list", "listing", is_flag=True, help="List the keys, or those of USER.")
@click.option("--revoke", metavar="ID|USER", help="Revoke a key, or all of a user's.")
@click.option(
    "--sign-out", "leaver", metavar="USER", help="End a user's sessions and disconnect their accounts."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="Of --list.",
)
@out_option
def command(
    user: str | None,
    roles: tuple[str, ...],
    person: bool,
    speaks_for_users: bool,
    department: str | None,
    application: str | None,
    claims: tuple[str, ...],
    days: float | None,
    listing: bool,
    revoke: str | None,
    leaver: str | None,
    form: str,
    out: Path,
) -> None:
    """Create a bearer key for USER and print it, once. Only its hash is stored."""
    if revoke is not None or leaver is not None:
        if user or listing or roles or None not in (revoke, leaver):
            raise click.UsageError(f"{'--sign-out' if revoke is None else '--revoke'} stands alone.")
        if leaver is not None:
            ended = sign_out(leaver, out=out)
            click.echo(
                f"Ended {counted(ended.sessions, 'session')} and {counted(ended.accounts, 'connected account')}."
            )
        for key in revoke_keys(revoke, out=out) if revoke is not None else ():
            click.echo(f"Revoked key {key.id} of {key.user}.")
    elif listing:
        _print(list_keys(user, out=out), form)
    elif user is None:
        raise click.UsageError("Give USER --role ROLE, --list or --revoke.")
    elif person and speaks_for_users:
        raise click.UsageError("A key is a person's or an application's, not both.")
    elif not all("=" in claim for claim in claims):
        raise click.UsageError("Write a claim as NAME=VALUE, such as tenant=acme.")
    else:
        kind: Kind | None = "person" if person else "application" if speaks_for_users else None
        facts = {name: value for name, _, value in (claim.partition("=") for claim in claims)}
        secret, key = create_key(
            user,
            roles,
            out=out,
            kind=kind,
            department=department,
            application=application,
            claims=facts,
            days=days,
        )
        click.echo(secret)
        click.echo(f"Key {key.id} for {user} is shown only this once. {_ADVICE[key.kind]}", err=True)
        if key.kind != "person" and "approver" in key.roles:
            click.echo(f"To decide, {user} needs a second key, made with --role approver alone.", err=True)


def _print(keys: list[Key], form: str) -> None:
    if form == "json":
        public = [
            {name: value for name, value in msgspec.to_builtins(key).items() if name != "hash"}
            for key in keys
        ]
        click.echo(indented_json(public))
        return
    rows = [["ID", "USER", "KIND", "ROLES", "DEPARTMENT", "APPLICATION", "CREATED", "STATE"]]
    for key in keys:
        until = f"until {timestamp(key.expires)}" if key.expires else "active"
        state = "revoked" if key.revoked else "expired" if key.lapsed() else until
        where = [key.department or "", key.application or ""]
        rows.append([key.id, key.user, key.kind, ",".join(key.roles), *where, timestamp(key.created), state])
    click.echo(table(rows))
