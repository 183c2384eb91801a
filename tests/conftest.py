import os

import pytest

# Set at import, so that wider fixtures and their processes stay on loopback too.
os.environ["ECS_TETRIS_INTERFACES"] = "127.0.0.1"
os.environ["ECS_TETRIS_DISCOVERY"] = "off"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has user folders of its own."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("ECS_TETRIS_HOME", str(folder))
    return folder
