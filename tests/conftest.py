import os

import pytest

from ecs_tetris.config import forget_mods

# Set at import, so that wider fixtures and their processes stay on loopback too.
os.environ["ECS_TETRIS_INTERFACES"] = "127.0.0.1"
os.environ["ECS_TETRIS_DISCOVERY"] = "off"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has user folders of its own, and leaves none of their mods loaded."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("ECS_TETRIS_HOME", str(folder))
    yield folder
    forget_mods(packaged=False)
