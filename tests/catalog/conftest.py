import pytest

from tests.catalog.support import draft, shop


@pytest.fixture
def out(tmp_path):
    return draft(tmp_path, shop())
