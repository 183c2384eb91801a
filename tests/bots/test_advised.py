"""A mod judges placements for the bot, has it press keys, or turns it away."""

import pytest

from components import KeyChanged
from ecs_tetris import Action, Game, Mod, ModError, UserError
from ecs_tetris.bots import BotChoice, Hinter, make_bot
from ecs_tetris.stacking import BotAdvice
from tests.bots.playing import lock_with, play

DOMINO = {"A": {"states": [".#./.B./..."]}, "B": {"states": ["#"]}}


def advising(name="coach", look_only=False, **advice):
    return Mod(name, declares=[BotAdvice(name, **advice)], look_only=look_only)


def first_lock(game, level=10):
    with game, make_bot(BotChoice(level), game) as bot:
        return play(game, [bot], 1)[0], game.state()


@pytest.mark.parametrize(
    ("cells", "board"),
    [
        (((0, 0), (1, 0)), ["AB........"]),
        (((1, 0), (0, 0)), ["BA........"]),
        (((9, 0), (9, 1)), [".........B", ".........A"]),
        (((9, 1), (9, 0)), [".........A", ".........B"]),
    ],
)
def test_the_bot_puts_each_square_where_the_judge_likes_it_best(cells, board):
    mod = advising(judge=lambda rules, placement: placement.cells == cells)
    settings = {"pieces.shapes": DOMINO, "pieces.hold": False}
    assert first_lock(Game(seed=1, mods=[mod], settings=settings, queue="A"))[1]["board"] == board


def test_judges_add_up_and_may_choose_the_held_piece():
    left = advising("left", judge=lambda rules, p: -sum(x for x, _ in p.cells))
    square = advising("square", judge=lambda rules, p: 100 * (p.shape.kind == "O"))
    _, state = first_lock(Game(seed=1, mods=[left, square], queue="IO"))
    assert state["board"] == ["OO........"] * 2


@pytest.mark.parametrize("level", [1, 9])
def test_a_judge_is_told_the_level_whose_pace_the_bot_keeps(level):
    seen = set()
    mod = advising(judge=lambda rules, placement: seen.add(placement.level) or 0)
    _, state = first_lock(Game(seed=1, mods=[mod]), level)
    assert seen == {level}
    assert state["tick"] == first_lock(Game(seed=1), level)[1]["tick"]


def test_at_20g_a_judge_is_shown_only_what_a_sinking_piece_can_reach():
    columns = set()
    mod = advising(judge=lambda rules, p: columns.update(x for x, _ in p.cells) or 0)
    settings = {"gravity.table_ms": [1], "gravity.max_rows": 20}
    first_lock(Game("classic", mods=[mod], settings=settings, board=".G......../" * 6, queue="O"))
    assert columns == set(range(2, 10))


def test_a_hint_follows_the_judge():
    mod = advising(judge=lambda rules, p: sum(x for x, _ in p.cells))
    with Game(seed=1, mods=[mod], queue="OO") as game, Hinter(game) as hinter:
        hint = next(filter(None, (hinter.poll() for _ in range(20))))
        assert sorted(lock_with(game, hint.keys).cells) == [(8, 0), (8, 1), (9, 0), (9, 1)]


def test_the_bot_taps_a_mods_keys_once_a_piece():
    advice = BotAdvice("horn", keys=lambda rules, player: ["honk"])
    mod = Mod("horn", declares=[Action("honk", "Honk"), advice])
    with Game(seed=1, mods=[mod]) as game, make_bot(BotChoice(), game) as bot:
        play(game, [bot], 3)
        assert [command for _, command in game.log].count(KeyChanged("honk", True)) == 3


def test_the_bot_enters_the_zone_and_lives():
    settings = {"zone.lines": 1, "zone.seconds": 5}
    game = Game(seed=1, mods=["zone"], settings=settings)
    with game, make_bot(BotChoice(), game) as bot:
        rows = []
        play(game, [bot], 50, lambda: rows.append(game.state()["zone"]["rows"]))
        assert max(rows) and not game.over


@pytest.mark.parametrize("ask", [Hinter, lambda game: make_bot(BotChoice(), game)])
def test_a_mod_can_turn_bots_away(ask):
    game = Game(seed=1, mods=[advising("dark", cannot="they would see in the dark")])
    with game, pytest.raises(UserError, match='mod "dark": they would see in the dark; play'):
        ask(game)


def test_an_outside_bot_is_refused_where_a_mod_judges():
    game = Game(seed=1, mods=[advising(judge=lambda rules, placement: 0)])
    with game, pytest.raises(UserError, match="give a level"):
        BotChoice(command=("bot",)).check(game.rules)


def test_a_look_only_mod_has_no_say():
    mod = advising(judge=lambda rules, p: sum(y for _, y in p.cells), look_only=True)
    assert first_lock(Game(seed=1, mods=[mod])) == first_lock(Game(seed=1))


@pytest.mark.parametrize(
    "advice", [{"judge": lambda rules, placement: None}, {"keys": lambda rules, player: ["nope"]}]
)
def test_advice_that_fails_is_blamed_on_its_mod(advice):
    with pytest.raises(ModError, match='mod "coach" failed to advise the bot'):
        first_lock(Game(seed=1, mods=[advising(**advice)]))
