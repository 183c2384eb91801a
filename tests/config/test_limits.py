import json
import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from ecs_tetris import UserError
from ecs_tetris.cli import main
from ecs_tetris.config import Modes, Request, load, save_settings
from ecs_tetris.config.themes import load_theme
from ecs_tetris.engine import assets
from ecs_tetris.settings.files import read_toml
from ecs_tetris.settings.preferences import LookSettings
from tests.effort import mostly_slow

KICKS = "".join(f"g{n}.any = [[0, 0], [1, 0]]\n" for n in range(3000))
HOSTILE = {
    "dotted": ("a." * 10_000 + "a = 1", "nested more than 16 deep"),
    "quoted": ('"a" . ' * 10_000 + "a = 1", "nested more than 16 deep"),
    "header": ("[" + "a." * 10_000 + "a]", "nested more than 16 deep"),
    "lists": ("title = " + "[" * 300 + "]" * 300, "nested more than 16 deep"),
    "unknown": ("".join(f"key{n} = 1\n" for n in range(20_000)), "more than 50 faults"),
    "many": ("a = [" + "[]," * 300_000 + "]", "more than 50,000 keys and values"),
    "long_header": (
        f"!\n[{'a' * 500_000}]\n" + "".join(f"k{n}=1\n" for n in range(9000)),
        "longer",
    ),
    "returns": ("\r" * 300_000 + "!", "expected name = value"),
    "quotes": ('a = "' + '\\"' * 300_000, "backslash"),
    "extends": ("extends = [" + '"sprint",' * 40_000 + "]", "a list of 0 to 32"),
    "locked": ("locked = [" + '"x",' * 40_000 + "]", "a list of 0 to 256"),
    "shapes": ("[pieces.shapes]\n" + "".join(f"p{n} = 1\n" for n in range(9000)), "50 faults"),
    "kicks": (f"[pieces.kick_table]\n{KICKS}", "no faults"),
}
QUICKLY_REFUSED = ["dotted", "quoted", "header", "lists", "many"]
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (250 << 20, 250 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from ecs_tetris.cli import main
main(["config", "check"])
"""


def write(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.process
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")
@pytest.mark.parametrize("names", mostly_slow([QUICKLY_REFUSED, HOSTILE]), ids=["some", "all"])
def test_hostile_modes_are_answered_under_a_cap_on_memory_and_time(home, names):
    for name in names:
        write(home / "modes" / f"{name}.toml", HOSTILE[name][0])
    done = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    lines = done.stdout.splitlines()
    for name in names:
        said = HOSTILE[name][1]
        assert any(f"/{name}.toml" in line and said in line for line in lines), name


def test_dots_in_text_and_comments_are_not_nesting(home):
    dots = "." * 40
    text = f'# {dots}\na = \'{dots}\'\nb = "\\"{dots}"\nc = """\n{dots}"""\nd = {[0.5] * 40}'
    document = read_toml(write(home / "dots.toml", text))
    assert (list(document.data), document.problems) == (["a", "b", "c", "d"], [])


@pytest.mark.parametrize(
    "number", ["0x" + "f" * 4000, "9" * 5000, "1e300", '"1e300"', str(2**63)], ids=lambda n: n[:8]
)
@pytest.mark.parametrize("key", ["goal.lines", "goal.others.x", "keys.left", "pieces.set", "order"])
def test_a_huge_number_costs_that_value_alone(home, key, number):
    config = load(Request(write(home / "big.toml", f"{key} = {number}\ngoal.score = 7")))
    assert (len(config.problems), config.rules.value("goal.score")) == (1, 7)
    assert config.rules.fingerprint


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes in folders")
@pytest.mark.parametrize("target", ["/dev/null", "pipe.toml", "./", "a" * 5000 + ".toml"], ids=len)
def test_a_mode_extends_only_files(home, target):
    path = write(home / "modes" / "mine.toml", f'extends = "{target}"')
    os.mkfifo(home / "modes" / "pipe.toml")
    (fault,) = Modes().all()[1]
    assert fault.startswith(f"{path}:1: ") and "is not a file" in fault


def test_the_files_of_a_mode_share_a_limit(home):
    for n in range(3):
        write(home / "modes" / f"m{n}.toml", f'extends = "m{n + 1}"\n' * (n < 2) + "#" * 900_000)
    assert Modes().load("m1").name == "m1"
    with pytest.raises(UserError, match="2 MB together"):
        Modes().load("m0")


@pytest.mark.parametrize(
    "command", ["config check", "config show", "simulate mine", "simulate bad"]
)
def test_text_from_a_file_is_printed_as_text(home, capsys, command):
    steer = r"\u001b]0;hi\u0007\u009b\r\u202e!"
    write(home / "modes" / "mine.toml", f'"{steer}" = 1')
    write(home / "modes" / "bad.toml", f'extends = "{steer}"')
    write(home / "config.toml", f'player.name = "{steer}"')
    main(command.split())
    printed = "".join(capsys.readouterr())
    assert steer in printed and printed.replace("\n", "").isprintable()


def test_escaped_json_holds_the_same_text(home, capsys):
    write(home / "config.toml", r'player.name = "a\u009b\u001b"')
    main(["config", "show", "--json"])
    assert json.loads(capsys.readouterr().out)["player"]["name"] == "a\x9b\x1b"


def damaged(data, count):
    """Yield copies with one byte changed, with a run of zeros, or cut short."""
    rng = random.Random(1)
    yield data[:1] + b"\0" + data[2:]
    for _ in range(count):
        at = rng.randrange(len(data))
        tails = (
            bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :],
            b"\0" * 8 + data[at + 8 :],
        )
        yield data[:at] + rng.choice([*tails, tails[0], b""])


def test_saving_into_a_damaged_config_keeps_every_line_or_says_why_not(home):
    good = b'# mine\n[player]\nname = "Ana"  # me\n[handling]\ndas_ms = 120\n[keys]\nleft = ["J"]\n'
    outcomes = set()
    for data in damaged(good, 120):
        path = write(home / "config.toml", data)
        try:
            save_settings({"sound.muted": True})
        except UserError as error:
            assert path.read_bytes() == data and "config.toml" in str(error)
            assert load(Request()).problems
            outcomes.add("refused")
        else:
            assert path.read_bytes().startswith(data)
            assert load(Request()).preferences.sound.muted
            outcomes.add("saved")
    assert outcomes == {"refused", "saved"}


def test_damaged_modes_and_themes_are_reported_and_never_written(home):
    for data in damaged((assets() / "modes" / "retro.toml").read_bytes(), 60):
        path = write(home / "modes" / "mine.toml", data)
        with suppress(UserError):
            assert all("mine.toml" in each.where for each in load(Request("mine")).problems)
        assert path.read_bytes() == data
    for data in damaged((assets() / "themes" / "arcade.toml").read_bytes(), 60):
        path = write(home / "themes" / "mine.toml", data)
        theme = load_theme(LookSettings(theme="mine"))
        assert all("mine.toml" in problem for problem in theme.problems)
        assert len(theme.palette) == 9 and path.read_bytes() == data
