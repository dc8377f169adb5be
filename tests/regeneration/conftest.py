import pytest

from tests.regeneration.support import Shop


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)
