import os
import sys

import pytest

from ecs_tetris.mods import forget_mods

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


@pytest.fixture(autouse=True)
def same_systems():
    """Undoes a reload of the shipped mods, since other tests hold their classes."""

    def loaded():
        return {name: sys.modules[name] for name in list(sys.modules) if name.startswith("systems")}

    before = loaded()
    yield
    if before and sys.modules.get("systems") is not before["systems"]:
        for name in loaded():
            del sys.modules[name]
        sys.modules.update(before)
