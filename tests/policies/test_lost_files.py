"""A file that restricts access may go missing or blank. The gateway then refuses, and never falls back."""

import pytest

from codegen.api.adapters import write_adapters
from codegen.api.gateway import open_gateway
from codegen.api.key import create_key
from codegen.common.errors import InputError
from codegen.gateway.config import load_config
from codegen.manifest.registry import load_registry
from codegen.manifest.roles import load_roles
from codegen.manifest.workspace import Workspace
from tests.policies.support import GET

pytestmark = pytest.mark.anyio

HOOK = "async def credentials_for(caller, system):\n    return {}\n"


async def restart(rig):
    async with open_gateway(out=rig.out):
        pass


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{}",
        "--- { }  # as a YAML writer saves no settings\n",
        "\ufeff\r\n",
        "---\n# roles:\n",
        "roles:\n  reader:\n    permissions: ['*']\n    max_risk:\n",
        "roles:\n  reader: {permissions: ['*'], max_sensitivity: }\n",
        "roles:\n  operator:\n",
        "roles:\n",
        "gateway_version: 1\nroles:\n#  operator: {permissions: ['note:read']}\n",
    ],
)
def test_blank_settings_are_refused(tmp_path, text):
    (tmp_path / "gateway.yaml").write_text(text, encoding="utf-8")
    for load in (load_config, load_roles):
        with pytest.raises(InputError, match=r"gateway\.yaml"):
            load(Workspace(tmp_path))


def test_blank_roles_of_the_local_user_are_not_read_as_the_default(tmp_path):
    (tmp_path / "gateway.yaml").write_text("server:\n  stdio_roles:\n", encoding="utf-8")
    with pytest.raises(InputError, match="stdio_roles is blank"):
        load_config(Workspace(tmp_path))


async def test_a_deleted_settings_file_is_not_replaced_by_the_defaults(local_rig):
    await local_rig.start(GET, roles={"operator": {"permissions": ["note:read"]}})
    settings = local_rig.out / "gateway.yaml"
    settings.unlink()
    create_key("dora", ["operator"], out=local_rig.out)
    with pytest.raises(InputError, match="is gone"):
        await restart(local_rig)
    settings.write_text("gateway_version: 1", encoding="utf-8")
    await restart(local_rig)


async def test_a_deleted_hook_stops_a_reload_and_a_restart_until_it_is_ended_on_purpose(rig):
    rig.write(GET)
    write_adapters(out=rig.out)
    hook = rig.out / "adapters" / "credentials.py"
    does_nothing = hook.read_text(encoding="utf-8")
    hook.write_text(HOOK, encoding="utf-8")
    gateway = await rig.start(GET)

    hook.unlink()
    write_adapters(out=rig.out)
    with pytest.raises(InputError, match="is gone"):
        await gateway.reload(load_registry(Workspace(rig.out)), gateway.config)
    with pytest.raises(InputError, match="is gone"):
        await restart(rig)

    hook.write_text(does_nothing, encoding="utf-8")
    await restart(rig)
    hook.unlink()
    await restart(rig)
