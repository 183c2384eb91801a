import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has user folders of its own."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("ECS_TETRIS_HOME", str(folder))
    return folder
