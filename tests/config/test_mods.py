import sys

import pytest

from ecs_tetris import Game, ModError
from ecs_tetris.config import Request, load
from ecs_tetris.mods import Catalogue, forget_mods

MOD = '"""{about}"""\nfrom ecs_tetris import Mod\nmod = Mod("{name}", version="{version}")\n'


def write(path, name="mine", version=1, about="Mine."):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(MOD.format(name=name, version=version, about=about))
    return path


def test_mods_are_listed_without_running_them_and_tests_are_not_mods(home):
    write(home / "mods" / "test_mine.py")
    (home / "mods" / "mine.py").write_text('"""Says this."""\nraise SystemExit\n')
    (write(home / "mods" / "pack" / "__init__.py").parent / "modes").mkdir()
    (home / "mods" / "pack" / "modes" / "packed.toml").write_text("")
    users = {source.name: source for source in Catalogue().sources() if source.origin == "user"}
    assert list(users) == ["mine", "pack"]
    assert users["mine"].description == "Says this."
    assert [path.stem for path in users["pack"].modes] == ["packed"]


def test_a_users_mod_hides_a_shipped_one_and_a_path_hides_both(home, tmp_path):
    write(home / "mods" / "tide.py", "tide", version=2)
    given = write(tmp_path / "tide.py", "tide", version=3)
    catalogues = [Catalogue(user=False), Catalogue(), Catalogue([given])]
    assert [catalogue.load("tide").version for catalogue in catalogues] == ["1", "2", "3"]


def test_an_installed_mod_keeps_a_name_that_the_game_has_since_used(tmp_path, monkeypatch):
    site = write(tmp_path / "site" / "their_big.py", "big", version=9).parent
    (info := site / "theirs-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: theirs\n")
    (info / "entry_points.txt").write_text("[ecs_tetris.mods]\nbig = their_big\ntide = their_big\n")
    monkeypatch.syspath_prepend(site)
    found = [Catalogue().find(name).origin for name in ("big", "tide", "items")]
    assert found == ["installed", "shipped", "shipped"]


def test_a_mode_keeps_a_name_that_the_game_has_since_used(home, tmp_path):
    (modes := write(home / "mods" / "pack" / "__init__.py").parent / "modes").mkdir()
    for path in (modes / "survival.toml", modes / "sprint.toml", tmp_path / "league.toml"):
        path.write_text('title = "Theirs"\n[playfield]\nwidth = 7\n')
    (mine := tmp_path / "mine.toml").write_text('extends = "league"')
    widths = [
        load(Request(mode)).rules.value("playfield.width")
        for mode in ("survival", mine, "sprint", "league")
    ]
    assert widths == [7, 7, 10, 10]


def test_a_package_can_import_its_own_files(home):
    package = home / "mods" / "parts"
    write(package / "inner.py", "parts", version=7)
    (package / "__init__.py").write_text("from .inner import mod")
    assert Catalogue().load("parts").version == "7"


def test_an_edit_is_seen_after_forgetting_and_running_games_keep_the_old_code(home):
    path = write(home / "mods" / "mine.py")
    with Game(mods=[path]) as game:
        write(path, version=2)
        forget_mods()
        assert Catalogue().load("mine").version == "2"
        game.restore(game.snapshot())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = (", r"mine\.py:1: SyntaxError"),
        ("\nimport nothing_here", r"mine\.py:2: ModuleNotFoundError"),
        ("raise SystemExit(3)", r"mine\.py:1: SystemExit"),
        ("x = 1", r'add mod = Mod\("mine"'),
    ],
)
def test_a_mod_that_fails_to_load_is_named_with_file_and_line(home, text, message):
    (home / "mine.py").write_text(text)
    with pytest.raises(ModError, match=message):
        Game(mods=[home / "mine.py"])


def test_a_mod_imports_its_neighbours_and_shadows_nothing(home):
    first = write(home / "mods" / "first_one.py", "first_one")
    write(home / "mods" / "json.py", "json")
    imports = "import json\nfrom first_one import mod as needed\nassert json.loads\n"
    second = write(home / "mods" / "second_one.py", "second_one")
    second.write_text(imports + second.read_text())
    assert Catalogue().load("json").name == "json"
    Catalogue().load("second_one")
    assert sys.modules["second_one"].needed is Catalogue().load(first)
