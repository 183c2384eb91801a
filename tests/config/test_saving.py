import os

import pytest

from ecs_tetris import UserError
from ecs_tetris.cli import main
from ecs_tetris.config import Request, load, save_settings


def test_saving_keeps_comments_and_the_users_spelling(home):
    path = home / "config.toml"
    path.write_text("# mine\n[Handling]\nDAS-ms = 100  # quick\narr_ms = 5\n")
    save_settings({"handling.das_ms": 90, "handling.arr_ms": None, "modes.sprint.goal.lines": 20})
    assert path.read_text().startswith("# mine\n[Handling]\nDAS-ms = 90  # quick\n")
    config = load(Request("sprint"))
    assert not config.problems
    assert [config.rules.value(key) for key in ("handling.arr_ms", "goal.lines")] == [33, 20]


def test_text_stays_text_and_mods_stay_at_the_top():
    save_settings({"player.name": '"]\\ 名 #'})
    save_settings({"mods": ("tide",)})
    config = load(Request())
    assert (config.preferences.player.name, config.rules.mods[-1].name) == ('"]\\ 名 #', "tide")


@pytest.mark.parametrize(
    "content", [b"[handling\n", b"version = 9\n", b"\xff\xff\xff", b"look = 3\n", b"#1\0"]
)
def test_a_file_that_cannot_be_read_is_never_overwritten(home, content):
    (home / "config.toml").write_bytes(content)
    with pytest.raises(UserError):
        save_settings({"look.grid": False})
    assert (home / "config.toml").read_bytes() == content


def test_a_full_disk_leaves_the_old_file_and_no_litter(home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (home / "config.toml").write_text("# mine\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        save_settings({"look.grid": False})
    assert [(path.name, path.read_text()) for path in home.iterdir()] == [
        ("config.toml", "# mine\n")
    ]


def test_removing_a_setting_leaves_no_empty_table_but_keeps_comments(home):
    (home / "config.toml").write_text("[look]\n# why\ngrid = false\n")
    save_settings({"modes.sprint.goal.lines": 20})
    save_settings(
        {"modes.sprint.goal.lines": None, "look.grid": None, "modes.zen.goal.lines": None}
    )
    assert (home / "config.toml").read_text().split() == ["[look]", "#", "why"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_saving_keeps_windows_line_ends(home, encoding):
    (home / "config.toml").write_bytes("# mine\r\n[look]\r\n".encode(encoding))
    save_settings({"look.grid": False})
    assert (home / "config.toml").read_bytes() == b"# mine\r\n[look]\r\ngrid = false\r\n"


def test_a_read_only_config_is_left_alone(home):
    path = home / "config.toml"
    path.write_text("# mine\n")
    path.chmod(0o444)
    with pytest.raises(UserError, match="read-only"):
        save_settings({"sound.muted": True})
    assert path.read_text() == "# mine\n"


@pytest.mark.parametrize("act", [lambda: save_settings({}), lambda: main(["config", "path"])])
def test_the_litter_of_a_killed_save_is_removed_and_nothing_else(home, act):
    old, others, in_use = (
        ".config.toml.abcd1234.tmp",
        ".notes.abcd1234.tmp",
        ".config.toml.new_1234.tmp",
    )
    for name in (old, others, in_use):
        (home / name).touch()
    for name in (old, others):
        os.utime(home / name, (0, 0))
    act()
    assert {path.name for path in home.glob("*.tmp")} == {others, in_use}
