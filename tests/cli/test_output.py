import errno
import io
import sys

import pytest

from ecs_tetris.cli import main
from ecs_tetris.cli.common.columns import print_columns
from ecs_tetris.cli.common.output import is_closed_pipe


@pytest.mark.parametrize(
    ("asked", "name"), [("", "Å名".encode()), ("cp1252", b"\xc5\\u540d")], ids=["usual", "asked"]
)
def test_redirected_output_is_utf_8_unless_another_encoding_is_asked_for(monkeypatch, asked, name):
    file = io.BytesIO()
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file, "cp1252"))
    assert main(["config", "show", "--set", "player.name=Å名"]) == 0
    assert name in file.getvalue()


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == (platform == "win32")
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))
    assert is_closed_pipe(BrokenPipeError())


def test_columns_line_up_where_a_character_takes_two_cells(capsys):
    print_columns([("NAME", "KIND"), ("名人戦", "puzzle")])
    assert capsys.readouterr().out == "NAME    KIND\n名人戦  puzzle\n"
