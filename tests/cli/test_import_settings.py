"""`ecs-tetris import FILE.ttc`."""

import json
import tomllib

import pytest

from ecs_tetris.cli import main
from tests.formats.test_tetrio_settings import export, write_export

MINE = """\
# My settings.
[handling]
das_ms = 140  # slow
bounce_guard_ms = 20

[keys]
left = [  # for the laptop
    "Left",  # the usual
    # "J",
]

[look]
grid = false
"""


@pytest.fixture
def ttc(tmp_path):
    return write_export(tmp_path / "my.ttc")


@pytest.fixture
def run(capsys, ttc):
    def run(*words, status=0):
        assert main(["import", str(ttc), *map(str, words)]) == status
        return capsys.readouterr()

    return run


def changed(output):
    return json.loads(output.out.splitlines()[-1])["changed"]


def test_changes_are_shown_saved_once_and_end_with_json(run, home):
    output = run("--json")
    assert changed(output) == {
        "handling.das_ms": 125,
        "handling.arr_ms": 0,
        "handling.das_cut_ms": 33.33,
        "handling.soft_drop": "instant",
        "handling.drop_guard_ms": 0,
        "handling.das_cancel": True,
        "keys.left": ["H"],
        "keys.hold": ["LShift", "Num0"],
    }
    assert ["handling.das_ms", "167", "125"] in map(str.split, output.out.splitlines())
    assert tomllib.loads((home / "config.toml").read_text())["keys"]["left"] == ["@H"]
    assert changed(run("--json")) == {}


def test_comments_and_other_settings_stay(run, home):
    (config := home / "config.toml").write_text(MINE)
    run()
    text = config.read_text()
    assert all(line[line.index("#") :] in text for line in MINE.splitlines() if "#" in line)
    saved = tomllib.loads(text)
    assert saved["keys"]["left"] == ["@H"] and saved["look"] == {"grid": False}
    assert saved["handling"]["bounce_guard_ms"] == 20


def test_another_config_is_made_if_it_is_missing_and_the_usual_one_is_left(run, home, tmp_path):
    run("--config", tmp_path / "other.toml")
    assert "das_ms = 125" in (tmp_path / "other.toml").read_text()
    assert not (home / "config.toml").exists()


def test_the_layout_is_that_of_the_keyboard_setting_and_a_guess_is_admitted(run, tmp_path):
    assert "as on a US keyboard" in run("--config", tmp_path / "other.toml").out
    output = run("--json", "--set", "player.keyboard=dvorak")
    assert changed(output)["keys.left"] == ["D"] and "US keyboard" not in output.out


@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [(MINE, 0o444, "read-only"), (MINE + "oops\n", 0o644, ":14"), ("version = 99", 0o644, "newer")],
    ids=["read-only", "damaged", "newer"],
)
def test_a_config_that_cannot_be_saved_is_left_whole(run, home, text, mode, cause):
    (config := home / "config.toml").write_text(text)
    config.chmod(mode)
    output = run("--json", status=2)
    assert cause in output.err and "changed" not in output.out
    assert config.read_text() == text


@pytest.mark.parametrize(
    ("content", "cause"), [(b'{"handling": 3}', "neither settings"), (b"ttcf\0\1\xff", "a font")]
)
def test_a_file_that_is_no_export_is_refused(run, ttc, home, content, cause):
    ttc.write_bytes(content)
    assert cause in run(status=2).err and not [*home.iterdir()]


def test_the_files_text_stays_text(run, ttc, home):
    odd = '\x1b[2J\n{"changed": 1}\x9b\ud800'
    ttc.write_text(json.dumps(export({odd: 1, "irs": odd}, hold=[odd, "KEYB"], **{odd: ["KEYA"]})))
    lines = run("--json").out.splitlines()
    assert all(map(str.isprintable, lines)) and not any(s.startswith("{") for s in lines[:-1])
    assert "2J" not in (home / "config.toml").read_text()


def test_importing_again_on_another_layout_changes_nothing(run, ttc):
    write_export(ttc, rotateCCW=["KEYA"])
    run()
    assert changed(run("--json", "--set", "player.keyboard=azerty")) == {}
