"""gen approvals"""

from pathlib import Path

import click
import msgspec

from codegen.api import approvals
from codegen.cli.options import format_option, out_option
from codegen.common.printing import indented_json, printable, table
from codegen.gateway.audit.records import timestamp
from codegen.gateway.messages import visible
from codegen.gateway.policies.approval import Approval, Grant

_NEEDS_ID = ("show", "approve", "deny", "revoke")


@click.command()
@click.argument(
    "action", type=click.Choice(["list", "always", *_NEEDS_ID]), default="list", metavar="[ACTION]"
)
@click.argument("target", required=False, metavar="[ID]")
@click.option(
    "--always", is_flag=True, help="With approve, below high risk: stop asking for this user and tool."
)
@click.option("--note", default="", metavar="TEXT", help="Why. With deny, the agent is told.")
@click.option(
    "--key",
    envvar="MANIFESTGEN_APPROVER_KEY",
    show_envvar=True,
    metavar="KEY",
    help="Act as the person with this key. A critical call needs an approver's.",
)
@format_option("text", "json")
@out_option
def command(
    action: str, target: str | None, always: bool, note: str, key: str | None, form: str, out: Path
) -> None:
    """List or decide waiting calls, as the local user.

    \b
    gen approvals                 the calls that wait
    gen approvals show ID         one call, whatever became of it
    gen approvals approve ID      the agent may then repeat the call, once
    gen approvals deny ID
    gen approvals always          what has been allowed always
    gen approvals revoke ID       end one of those
    """
    if (target is None) == (action in _NEEDS_ID):
        raise click.UsageError(f"{action} {'takes no' if target else 'needs an'} ID.")
    if always and action != "approve":
        raise click.UsageError("--always goes with approve.")
    try:
        found, text = _act(action, target or "", always, note, key, out)
    except approvals.Refused as refusal:
        click.echo(
            f"error: {refusal.message}{'' if key or refusal.status != 403 else ' See --help.'}", err=True
        )
        raise click.exceptions.Exit(2 if refusal.status == 404 else 1) from None
    click.echo(indented_json(found) if form == "json" else text.rstrip("\n"))


def _act(action: str, target: str, always: bool, note: str, key: str | None, out: Path) -> tuple[object, str]:
    if action == "list":
        waiting = approvals.list_approvals(out=out, key=key)
        return waiting, "\n".join(map(_described, waiting)) or "No calls are waiting."
    if action == "always":
        grants = approvals.list_grants(out=out, key=key)
        return grants, _grant_table(grants)
    if action == "revoke":
        grant = approvals.revoke_grant(target, out=out, key=key)
        return grant, printable(f"{grant.user}'s calls of {grant.tool_id} need approval again.")
    if action == "show":
        approval = approvals.get_approval(target, out=out, key=key)
    else:
        approval = approvals.decide_approval(
            target, action == "approve", always=always, note=note, out=out, key=key
        )
    return approval, _described(approval)


def _described(approval: Approval) -> str:
    caller = f"{approval.user} through {approval.application}" if approval.application else approval.user
    state = f"until {timestamp(approval.expires)}"
    if approval.decided_by:
        state = f"(decided by {approval.decided_by})"
    lines = [
        f"{approval.id}  {approval.tool_id}  {approval.risk_level} risk  for {caller}  {approval.status} {state}",
        f"  {approval.purpose or approval.name} {approval.effects}".rstrip(),
    ]
    lines += [
        f"    {name} = {msgspec.json.encode(value).decode()}" for name, value in approval.arguments.items()
    ]
    lines += [f"    ({field}: {meaning})" for field, meaning in approval.legend.items()]
    return "".join(f"{printable(visible(line))}\n" for line in lines)


def _grant_table(grants: list[Grant]) -> str:
    rows = [
        [g.id, g.user, g.application or "", g.tool_id, g.granted_by, timestamp(g.created)] for g in grants
    ]
    return table([["ID", "USER", "APPLICATION", "TOOL", "ALLOWED BY", "SINCE"], *rows])
