"""Two pieces in one world. Co-op rests on nearly every system, so most run the whole game."""

import random

import esper
import pytest

from components import (
    AttackArrived,
    LinesCleared,
    MoveRefused,
    Piece,
    PieceLocked,
    PieceMoved,
    RowsRisen,
)
from ecs_tetris import Action, Game
from ecs_tetris.stacking import players
from systems.mods.coop import FallTogether
from tests.effort import mostly_slow

NARROW = {"playfield.width": 10, "level.start": 8}
"""The pieces are always in each other's way."""
VARIANTS = {
    "plain": ((), {}),
    "instant": ((), {"level.start": 20, "goal.endless": True, "handling.arr_ms": 0}),
    "garbage at once": ((), {"garbage.rises": "at_once", "garbage.wait_ms": 0}),
    "no block out": ((), {"pieces.block_out": False, "pieces.spawn": "inside"}),
    **{
        name: ((name,), {})
        for name in ("bombs", "cascade", "classic", "dig", "pentomino", "zen", "zone")
    },
    "tide": (("tide",), {"tide.every": 40}),
    "retry": (("finesse_retry",), {}),
    "together": (("bombs", "cascade", "pentomino", "zen", "zone"), {}),
}
every_variant = pytest.mark.parametrize("variant", VARIANTS)


def coop(variant, seed):
    """With rows that a piece dropped straight from either spawn place is likely to fill."""
    mods, values = VARIANTS[variant]
    board = ["GG.GGGG.GG"] * 6 + ["GG.GGGGGGG", "GGGGGGG.GG"] if seed % 2 else ["G..GGG..GG"] * 8
    return Game("coop", seed=seed, mods=mods, settings=NARROW | values, board=board)


def mash(game, chance):
    """One tick of two restless players, under fire."""
    actions = list(game.rules.declared(Action))
    for seat in (0, 1):
        if chance.random() < 0.4:
            action = chance.choice([*actions, ("right", "left")[seat], "soft_drop"])
            chance.choice([game.tap, game.tap, game.press, game.release])(action, seat)
    if chance.random() < 0.01:
        game.send(AttackArrived(chance.randint(1, 3)))
    game.step()


def overlaps(state):
    cells = [
        (x, y)
        for y, row in enumerate(reversed(state["board"]))
        for x, kind in enumerate(row)
        if kind != "."
    ]
    pieces = [tuple(c) for key in ("piece", "piece_1") if state[key] for c in state[key]["cells"]]
    return {c for c in pieces if pieces.count(c) > 1}, set(cells) & set(pieces)


def move(game, seat, x, y, rotation=0):
    game.enter()
    piece = esper.component_for_entity(players()[seat][1].piece, Piece)
    piece.x, piece.y, piece.rotation = x, y, rotation


def two_of(shape, **options):
    values = {"playfield.width": 10, "pieces.shapes": {"O": {"states": [shape]}}}
    return Game("coop", seed=1, settings=values | options.pop("settings", {}), **options)


@every_variant
@pytest.mark.parametrize("seed", mostly_slow(range(4)))
def test_pieces_never_overlap_each_other_or_the_stack(variant, seed):
    chance = random.Random(seed)
    with coop(variant, seed) as game:
        while not game.over and game.tick < 400:
            mash(game, chance)
            each_other, the_stack = overlaps(game.state())
            assert not each_other
            assert not the_stack or not game.rules.value("pieces.block_out")


@every_variant
@pytest.mark.parametrize(("seed", "ticks"), mostly_slow([(1, 60), (0, 0), (2, 130), (3, 200)]))
def test_left_alone_both_players_pieces_come_to_lock(variant, seed, ticks):
    chance = random.Random(seed)
    with coop(variant, seed) as game:
        for _ in range(ticks):
            mash(game, chance)
        for seat in (0, 1):
            for action in game.rules.declared(Action):
                game.release(action, seat)
        locks = game.listen(PieceLocked)
        while not game.over and len({lock.player for lock in locks}) < 2:
            assert game.tick < ticks + 3000
            game.step(20)


@every_variant
@pytest.mark.parametrize(("seed", "ticks"), mostly_slow([(1, 30), (0, 0), (2, 65), (3, 100)]))
def test_a_restored_game_goes_on_as_it_did(variant, seed, ticks):
    def go_on():
        chance = random.Random(seed + 1)
        for _ in range(150):
            mash(game, chance)
        return game.state()

    chance = random.Random(seed)
    with coop(variant, seed) as game:
        for _ in range(ticks):
            mash(game, chance)
        saved = game.snapshot()
        first = go_on()
        game.restore(saved)
        assert go_on() == first


def test_the_restless_players_do_clear_rows_and_take_garbage():
    kinds = set()
    for seed in range(8):
        chance = random.Random(seed)
        with coop("plain", seed) as game:
            events = game.listen(LinesCleared, RowsRisen)
            for _ in range(400):
                mash(game, chance)
        kinds.update(map(type, events))
    assert kinds == {LinesCleared, RowsRisen}


def test_each_player_has_a_spawn_place_a_queue_a_hold_and_an_outline():
    with Game("coop", seed=1) as game:
        game.tap("hold", 1)
        game.step()
        state, view = game.state(), game.view()
    left, right = (state[key]["cells"] for key in ("piece", "piece_1"))
    assert max(left)[0] < 8 <= min(right)[0]
    assert state["next"] != state["next_1"]
    assert state["hold"] is None
    assert state["hold_1"]
    assert len({"", *(view.tiles[tuple(cells[0])].outline for cells in (left, right))}) == 3


def test_a_piece_dropped_on_the_other_waits_there_and_does_not_lock():
    with two_of("##/##", settings={"gravity.row_ms": 60_000, "gravity.curve": "geometric"}) as game:
        move(game, 1, 1, 10)
        game.tap("hard_drop")
        game.step(120)
        state = game.state()
    assert (state["pieces"], min(state["piece"]["cells"])) == (0, [1, 12])


def test_a_spawn_blocked_only_by_the_partner_waits_for_them_to_leave():
    with two_of("##/##") as game:
        move(game, 0, 4, 0)
        move(game, 1, 1, 20)
        game.tap("hard_drop")
        game.step(5)
        assert (game.state()["piece"], game.over) == (None, None)
        game.tap("hard_drop", 1)
        game.step()
        assert game.state()["piece"]


def test_a_piece_that_may_spawn_in_the_stack_still_waits_for_the_partner():
    board = [".G........"] + [".........."] * 20
    with two_of("##/##", board=board, settings={"pieces.block_out": False}) as game:
        move(game, 0, 4, 0)
        move(game, 1, 2, 20)
        game.tap("hard_drop")
        game.step()
        assert overlaps(game.state())[0] == set()


def test_pieces_hooked_into_each_other_fall_together():
    with two_of("##./#../##.", settings={"level.start": 10}) as game:
        move(game, 0, 2, 10)
        move(game, 1, 2, 11, rotation=2)
        assert overlaps(game.state()) == (set(), set())
        game.step(200)
        assert game.state()["pieces"] >= 2


def held_up(bench, y, cause="gravity", partner_x=2):
    """Two hooks, each with an empty row under it in its box, after the first was refused a move."""
    hook = {"O": {"states": ["...../.##../.#.../.##../....."]}}
    values = {"playfield.seats": 2, "playfield.width": 16, "pieces.shapes": hook}
    game = bench("spawn", FallTogether, settings=values, queue="O")
    for seat, x, rotation in ((0, 2, 0), (1, partner_x, 2)):
        move(game, seat, x, y + seat, rotation)
    game.emit(MoveRefused(game.player, cause))
    game.step()
    return game


@pytest.mark.parametrize(
    ("y", "cause", "resting"),
    [(5, "gravity", False), (1, "gravity", False), (0, "soft_drop", True)],
)
def test_hooked_pieces_each_fall_one_row_and_say_where_they_are(bench, y, cause, resting):
    game = held_up(bench, y, cause)
    first, second = (entity for entity, _ in players())
    assert game.emitted(PieceMoved) == [
        PieceMoved(first, "gravity", 0, -1, bottom=y, resting=resting),
        PieceMoved(second, "gravity", 0, -1, bottom=y + 1, resting=False),
    ]


@pytest.mark.parametrize(
    "case",
    [{"y": -1}, {"y": 5, "partner_x": 8}, {"y": 5, "cause": "turn"}],
    ids=["on the floor", "apart", "refused a turn"],
)
def test_pieces_are_lowered_only_when_nothing_but_each_other_stops_their_fall(bench, case):
    assert held_up(bench, **case).emitted(PieceMoved) == []


def test_a_row_goes_to_the_player_who_filled_it_when_both_lock_at_once():
    with two_of("##/##", board=["G..GGGGGGG"]) as game:
        game.tap("hard_drop", 0)
        game.tap("hard_drop", 1)
        game.step()
        state = game.state()
    assert (state["last_lock"]["lines"], state["last_lock_1"]["lines"]) == (1, 0)
