import pytest

from ecs_tetris import UserError
from ecs_tetris.cli import main
from ecs_tetris.config import Modes
from ecs_tetris.mods import Catalogue


@pytest.fixture
def modes(home):
    (home / "modes").mkdir()
    return home / "modes"


def test_a_mode_that_extends_a_file_of_an_unknown_user_costs_only_itself(modes):
    (modes / "mine.toml").write_text('extends = ["~no_such_user/base.toml"]')
    found, (fault,) = Modes().all()
    assert "marathon" in [mode.name for mode in found] and "base.toml: cannot be read" in fault


def test_a_mod_in_the_home_of_an_unknown_user_is_refused():
    with pytest.raises(UserError, match="no mod here"):
        Catalogue(["~no_such_user/mod.py"])


def test_a_sound_in_the_home_of_an_unknown_user_is_named(home, capsys):
    (home / "config.toml").write_text('[sound]\nfiles = { lock = "~no_such_user/a.wav" }')
    assert main(["config", "check"]) == 1
    assert 'there is no file "~no_such_user/a.wav"' in capsys.readouterr().out


def test_hidden_files_are_neither_modes_nor_strays(home, modes, capsys):
    for path in (modes / "._mine.toml", home / "._config.toml"):
        path.write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X\xff")
    assert Modes().all()[1] == [] and "._mine" not in Modes().names()
    assert main(["config", "check"]) == 0 and "._" not in capsys.readouterr().out


def test_a_mode_with_its_suffix_in_capitals_is_checked_as_it_is_played(modes):
    (modes / "MINE.TOML").write_text("title = [")
    assert Modes().exists("mine") and main(["config", "check"]) == 1
