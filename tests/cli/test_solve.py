import json

import pytest

from ecs_tetris.cli import main
from ecs_tetris.formats import fumen

OPENER = "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT"
WELL = "/".join(["GGGGGGGGG."] * 4)
QUIZ = fumen.encode([fumen.page_of(OPENER.split("/"), 10, "LOTZJS", "I")])


@pytest.fixture
def run(capsys):
    def run(line, *more, status=0):
        assert main([*line.split(), *more]) == status
        output = capsys.readouterr()
        return output.err if status == 2 else output.out

    return run


@pytest.mark.parametrize(
    "options",
    [
        f"--board {OPENER} --queue ILOTZJS",
        f"--board {OPENER} --queue ilotzjs --level 15",
        f"--board {QUIZ}",
        f"--board {WELL} --queue O --hold i",
        f"--board {WELL} --hold I",
        "--queue TIOLJSZOSTL",
        "--board GGGGGG..GG/GGGGGGG..G/GGGGGGGGGG --queue Z",
        "--board GGGG....GG/GGGGG..GGG/GGGG..GGGG --queue SI --level 15",
        "--set pieces.hard_drop=false --board GGGG....../GGGG...... --queue LLO",
        "tetrio --queue TIOLJSZOSTL",
    ],
)
def test_the_keys_give_a_perfect_clear_in_simulate(run, options):
    keys = json.loads(run(f"solve --json {options}"))["keys"]
    state = json.loads(run(f"simulate --json {options}", "--keys", keys))
    assert state["board"] == []
    assert state["last_lock"]["perfect"]


def test_a_player_is_shown_each_piece_with_its_keys(run):
    assert run("solve --board GGGGGG..../GGGGGGGG../GGGGGGGG.. --queue SOI").splitlines() == [
        "Perfect clear in 2 pieces: O I",
        "",
        "1. O: hold, right ×4, hard drop",
        "   |######....|",
        "   |########OO| clears",
        "   |########OO| clears",
        "",
        "2. I: right ×3, hard drop",
        "   |######IIII| clears",
    ]


@pytest.mark.parametrize(
    ("options", "reason", "words"),
    [
        (f"--board {WELL} --queue OT", "none", "no perfect clear"),
        (f"--board {WELL} --queue OI --set pieces.hold=false", "none", "no perfect clear"),
        (f"--board G........./{WELL} --queue IIII", "none", "5 rows high"),
        ("--queue TIOLJSZOSTL --limit 5", "gave_up", "raise --limit"),
    ],
)
def test_having_no_answer_is_told_apart_from_giving_up(run, options, reason, words):
    assert json.loads(run(f"solve --json {options}", status=1)) == {"keys": None, "reason": reason}
    assert words in run(f"solve {options}", status=1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (f"--board {WELL}", "give --queue"),
        ("--queue TX", "X"),
        ("--queue T --hold IO", "IO"),
        ("--queue T --board GGG", "10"),
        ("--queue T --limit 0", "1 or more"),
        ("classic --board GGGG....../GGGG...... --queue LLO", "give another mode"),
    ],
)
def test_bad_input_is_refused(run, options, words):
    assert words in run(f"solve {options}", status=2)
