import pytest

from tests.call.harness import Legacy, Shop


@pytest.fixture
def legacy():
    with Legacy() as server:
        yield server


@pytest.fixture
def shop(tmp_path, legacy):
    shop = Shop(tmp_path, legacy)
    yield shop
    shop.unload()
    shop.runner.close()
