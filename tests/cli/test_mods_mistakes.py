"""`mods check` names the mod, the line and the remedy of what can be found without playing."""

import pytest

from ecs_tetris.cli import main, simulate
from ecs_tetris.config import Request, load
from ecs_tetris.engine import Mod
from tests.effort import mostly_slow

HEAD = "from pathlib import Path\nfrom components import *\nfrom ecs_tetris import *\n"
WORKS = "    def process(self, tick): pass\n"
MISTAKES = {
    "def process(self, tick)": (4, "class Odd(System):\n    def process(self): pass", "[Odd]"),
    "phase, before and after": (4, f"class Odd(System):\n    priority = 5\n{WORKS}", "[Odd]"),
    "write Odd, not Odd()": (7, f"class Odd(System):\n{WORKS}", "[Odd()]"),
    'did you mean "scoring"': (
        4, f"class Odd(System):\n    after = ('scorring',)\n{WORKS}", "[Odd]",
    ),
    "waits for Ping, which no system emits": (
        5, f"class Ping: pass\nclass Odd(System):\n    reads = (Ping,)\n{WORKS}", "[Odd]",
    ),
    '"count" reads PieceLocked, which nothing emits': (
        4, f"class Odd(System):\n    replaces = 'lock'\n{WORKS}", "[Odd]",
    ),
    "go together": (4, f"class Odd(System):\n    amends = (HoldWanted,)\n{WORKS}", "[Odd]"),
    "never runs": (4, f"class Odd(System):\n    reactive = True\n{WORKS}", "[Odd]"),
    "write sprite=Sprite": (4, "IT = SquareKind('x', picture=Path(__file__))", "declares=[IT]"),
    "its colour must be": (4, "IT = SquareKind('x', 'pink')", "declares=[IT]"),
    "is not a PNG": (4, "IT = Sprite('me', Path(__file__))", "declares=[IT]"),
    "its label must be text": (4, "IT = Action('go', 5)", "declares=[IT]"),
    "its on must be a class": (4, "IT = Sound('blast', 'PieceHeld')", "declares=[IT]"),
    "your own needs file=": (4, "IT = Sound('coin', PieceHeld)", "declares=[IT]"),
    "takes one argument": (4, "IT = Stat('n', 'N', lambda: 1)", "declares=[IT]"),
    'cannot rank by "purs"': (4, "IT = Mode('odd', 'ranking = \"purs\"')", "declares=[IT]"),
    '"high" or "low"': (4, "IT = Stat('n', 'N', len, best='most')", "declares=[IT]"),
}  # fmt: skip


@pytest.mark.parametrize("remedy", MISTAKES)
def test_a_mistake_is_found_without_playing(remedy, tmp_path, capsys):
    line, code, arguments = MISTAKES[remedy]
    (path := tmp_path / "odd.py").write_text(f"{HEAD}{code}\nmod = Mod('odd', {arguments})\n")
    assert main(["mods", "check", str(path)]) == 1
    said = capsys.readouterr().out
    assert f'mod "odd": {path}:{line}: ' in said and remedy in said and "Playing" not in said


def test_two_mods_that_set_one_key_get_a_notice():
    def notices(*mods):
        return [each for each in load(Request(mods=mods)).notices if "both set" in each]

    wide, wider = (Mod(name, sets={"playfield.width": n}) for name, n in [("a", 12), ("b", 14)])
    assert notices(wide, wider) == [
        'mods "a" and "b" both set playfield.width; the later one\'s 14 is used'
    ]
    assert notices(wide, Mod("b", sets=wide.sets)) == []
    assert notices(wide, Mod("b", needs=["a"], sets=wider.sets)) == []


@pytest.mark.parametrize("ticks", mostly_slow([600, simulate.LONGEST_STALL]))
def test_a_bot_that_a_mod_never_lets_lock_a_piece_stops_and_says_so(
    tmp_path, capsys, monkeypatch, ticks
):
    monkeypatch.setattr(simulate, "LONGEST_STALL", ticks)
    code = """
class Odd(System):
    amends = (MoveWanted,)
    def amend(self, tick, event): tick.refuse(event)
mod = Mod("odd", [Odd])
"""
    (path := tmp_path / "odd.py").write_text(HEAD + code)
    assert main(["simulate", "--mod", str(path), "--bot", "1", "--pieces", "1"]) == 1
    assert "locked no piece" in capsys.readouterr().err


def test_a_sprite_that_was_not_declared_is_checked_when_it_is_drawn(tmp_path, capsys):
    code = """
class Odd(System):
    phase = Phase.RENDER
    def process(self, tick): tick.view.images.append(Image(Sprite("me", Path(__file__)), 0, 0))
mod = Mod("odd", [Odd])
"""
    (path := tmp_path / "odd.py").write_text(HEAD + code)
    assert main(["mods", "check", str(path), "--ticks", "5"]) == 1
    assert "is not a PNG" in capsys.readouterr().out


@pytest.mark.process
def test_a_fault_that_only_a_real_match_reaches_is_found(tmp_path, capsys):
    code = """
from ecs_tetris.stacking import Targeting
mod = Mod("odd", declares=[Targeting("odd", "Odd", lambda attacker, others, stream: others[7])])
"""
    (path := tmp_path / "odd.py").write_text(HEAD + code)
    assert main(["mods", "check", str(path), "--ticks", "900"]) == 1
    assert f"{path}:6: IndexError" in capsys.readouterr().out


def test_a_fault_in_a_declared_mode_is_said_once(tmp_path, capsys):
    mode = "Mode('odd', 'mods = [\"odd\"]\\n[lock]\\ndelay_sm = 1')"
    (path := tmp_path / "odd.py").write_text(f"{HEAD}mod = Mod('odd', declares=[{mode}])\n")
    assert main(["mods", "check", str(path)]) == 1
    out, err = capsys.readouterr()
    assert out.count("delay_sm") == 1 and "delay_sm" not in err
