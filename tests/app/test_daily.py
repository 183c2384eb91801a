from datetime import date, timedelta
from zlib import crc32

import pytest

from ecs_tetris import Game, UserError
from ecs_tetris.cli import main
from ecs_tetris.config import Modes, Request, days, load
from ecs_tetris.storage import table_for

DAY = date(2026, 3, 2)
"""This is a race, and the next day is a rush."""


@pytest.fixture(autouse=True)
def turn_to(monkeypatch):
    def turn(after):
        monkeypatch.setattr(days, "today", lambda: DAY + timedelta(after))

    turn(0)
    return turn


def tile(user):
    user.turn()
    return user.row("Daily").detail


def play_a_day(user):
    user.tap("Enter")
    user.start()
    user.lose()
    user.wait(1)


def test_a_date_deals_the_same_game_whatever_the_seed_and_the_config(write):
    write("[pieces]\npreviews = 1\n[playfield]\nwidth = 8")
    write('extends = "marathon"', "modes/race.toml")
    write("[goal]\nlines = 1", "modes/daily/race.toml")
    with Game(load(Request("daily")).rules, seed=1) as mine, Game("daily@2026-03-02") as theirs:
        assert mine.rules.fingerprint == theirs.rules.fingerprint
        assert mine.state() == theirs.state()
        assert mine.state()["next"] == "OTSZJ"


def test_every_pairing_loads_and_no_two_days_share_a_table():
    configs = [load(Request(days.on("daily", DAY + timedelta(n)))) for n in range(45)]
    assert not [(each.problems, each.notices) for each in configs if each.problems or each.notices]
    assert len({each.mode.day.titles for each in configs}) == 44
    assert len({table_for(each) for each in configs}) == 45
    # A shipped season never changes, or releases would deal different games on one date.
    every_rule = "".join(each.rules.fingerprint for each in configs)
    assert crc32(every_rule.encode()) == 423571113
    assert [configs[n].mode.day.titles for n in (0, 1)] == [("Race", "Heavy"), ("Rush", "Wide")]


def test_a_later_season_and_a_twist_of_ones_own_change_no_earlier_day(write):
    write('title = "Tall"\n[playfield]\nheight = 30', "modes/daily/tall.toml")
    seasons = """
        [calendar.2026-01-01]
        modes = ["sprint"]
        twists = ["no_hold", "narrow"]
        [calendar.2026-03-03]
        modes = ["sprint"]
        twists = ["tall", "no_hold", "narrow"]
    """
    write(seasons, "modes/club.toml")
    twists = [Modes().load(f"club@2026-03-0{n}").day.titles[1] for n in range(1, 5)]
    assert twists == ["Narrow", "No hold", "Tall", "No hold"]


@pytest.mark.parametrize(
    ("start", "twist", "words"),
    [
        ("2026-01-01", "nope", r'club.toml:1: unknown mode "nope"'),
        ("2026-01-01", "no_hld", 'did you mean "no_hold"'),
        ("2026-02-30", "narrow", r"club.toml:1: 2026-02-30 is not a date"),
    ],
)
def test_a_faulty_calendar_names_its_line(write, start, twist, words):
    write(f'[calendar.{start}]\nmodes = ["race"]\ntwists = ["{twist}"]', "modes/club.toml")
    with pytest.raises(UserError, match=words):
        Modes().load("club")


def test_a_day_has_the_medals_of_its_modes_usual_variant(write):
    write('[calendar.2026-01-01]\nmodes = ["sprint"]\ntwists = ["no_hold"]', "modes/club.toml")
    config = load(Request("club"))
    assert not config.problems
    assert config.mode.medals == {"": Modes().load("sprint").medals["40 lines"]}


def test_a_check_finds_the_faults_that_only_another_day_would_bring(write, capsys):
    write("playfield.width = 1000", "modes/daily/vast.toml")
    seasons = """
        [calendar.2026-01-01]
        modes = ["race"]
        twists = ["no_hold"]
        [calendar.2027-01-01]
        modes = ["race"]
        twists = ["no_hold", "narow", "vast"]
    """
    write(seasons, "modes/club.toml")
    assert main(["config", "check"]) == 1
    said = capsys.readouterr().out
    assert 'did you mean "narrow"' in said and "vast.toml:1: " in said


def test_a_replay_verifies_on_a_later_day(turn_to, tmp_path):
    replay = str(tmp_path / "day.replay")
    assert main(["simulate", "daily", "--keys", "hard_drop 9 hard_drop", "--record", replay]) == 0
    turn_to(3)
    assert main(["replay", replay, "--verify"]) == 0


def test_days_in_a_row_make_a_streak_and_a_line_to_share(menu, turn_to):
    user = menu("Daily")
    play_a_day(user)
    user.choose("Quit to menu")
    turn_to(1)
    user.tap("Escape")
    assert tile(user) == "Play today to keep your 1-day streak"
    user.choose("Daily")
    play_a_day(user)
    user.choose("Share")
    score = user.state["score"]
    line = f"ECS Tetris Daily 2026-03-03 · Rush + Wide · {score} points · first try · 2-day streak"
    assert user.clipboard == line == user.page.note
    assert user.scene.notices == (f"Copied {line}",)
    user.choose("Quit to menu")
    assert not user.scene.notices
    user.clipboard = ""
    user.tap("C")
    assert user.clipboard == line
    assert line in user.words
    user.tap("Escape")
    assert tile(user) == "Done today.\nStreak: 2 days"
    turn_to(3)
    user.choose("Daily", "Back")
    assert tile(user) == "A new game every day"


def test_an_earlier_day_and_a_game_cut_short_add_nothing_to_the_streak(menu):
    user = menu("Daily")
    user.tap("Right", "Right")
    play_a_day(user)
    user.choose("Quit to menu")
    assert user.row("Sat 28").value == "Played"
    user.tap("Left", "Enter")
    user.start()
    user.tap("Escape")
    user.choose("End game")
    user.wait(1)
    user.choose("Quit to menu")
    assert user.row("Sun 1").value == ""
    assert "start a streak" in user.page.subtitle


def test_a_game_that_is_continued_tomorrow_keeps_its_day(menu, turn_to):
    user = menu("Daily", "Play")
    user.start()
    user.tap("Space", "Escape")
    user.choose("Quit to menu", "Back")
    turn_to(1)
    user.choose("Continue")
    user.until(lambda scene: scene.boards)
    assert user.board.name == "Daily 2026-03-02"
