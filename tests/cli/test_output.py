import io
import sys

import pytest

from ecs_tetris.cli import main


@pytest.mark.parametrize(
    ("asked", "name"), [("", "Å名".encode()), ("cp1252", b"\xc5\\u540d")], ids=["usual", "asked"]
)
def test_redirected_output_is_utf_8_unless_another_encoding_is_asked_for(monkeypatch, asked, name):
    file = io.BytesIO()
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file, "cp1252"))
    assert main(["config", "show", "--set", "player.name=Å名"]) == 0
    assert name in file.getvalue()
