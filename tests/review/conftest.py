import shutil

import pytest

from tests.review.shop import Shop


@pytest.fixture(scope="session")
def stages(tmp_path_factory):
    root = tmp_path_factory.mktemp("stages")
    shop = Shop(root / "work")
    for stage, step in (("drafted", shop.generate), ("filled", shop.answer_all), ("ready", shop.approve_all)):
        step()
        shutil.copytree(shop.folder, root / stage)
    return root


def _stage(name):
    @pytest.fixture(name=name)
    def copy(stages, tmp_path, monkeypatch):
        shutil.copytree(stages / name, tmp_path / "project")
        monkeypatch.chdir(tmp_path / "project")
        return Shop(tmp_path / "project")

    return copy


drafted, filled, ready = map(_stage, ("drafted", "filled", "ready"))
