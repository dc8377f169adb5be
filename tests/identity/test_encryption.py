import pytest

from codegen.common.errors import InputError
from codegen.gateway.store.encryption import KEY_VARIABLE, Cipher
from codegen.manifest.workspace import Workspace


@pytest.fixture
def cipher(tmp_path, monkeypatch):
    def under(key):
        monkeypatch.setenv(KEY_VARIABLE, key)
        made = Cipher(Workspace(tmp_path))
        assert made.keys
        return made

    return under


def test_with_no_key_set_one_is_made_that_only_its_owner_reads(cipher, tmp_path):
    encrypted = cipher("").encrypt(b"a secret", "row")
    assert b"secret" not in encrypted
    assert cipher("").decrypt(encrypted, "row") == b"a secret"
    assert (tmp_path / ".state/encryption.key").stat().st_mode & 0o777 == 0o600


def test_a_value_opens_only_in_its_row_under_its_key_and_unchanged(cipher):
    encrypted = cipher("a" * 32).encrypt(b"a secret", "row")
    assert cipher("a" * 32).decrypt(encrypted, "other row") is None
    assert cipher("b" * 32).decrypt(encrypted, "row") is None
    assert cipher("a" * 32).decrypt(encrypted[:-1], "row") is None
    assert cipher("a" * 32).decrypt(b"", "row") is None


def test_an_earlier_key_still_decrypts(cipher):
    old, both = cipher("a" * 32), cipher(f"{'b' * 32}, {'a' * 32}")
    assert both.decrypt(old.encrypt(b"old", "row"), "row") == b"old"
    assert cipher("b" * 32).decrypt(both.encrypt(b"new", "row"), "row") == b"new"


def test_a_short_key_is_refused(cipher):
    with pytest.raises(InputError, match="openssl rand"):
        cipher("hunter2")
