"""The handling that players bring from other games, in whole games."""

import pytest

from components import Controls, KeyChanged, PieceMoved, Turn
from ecs_tetris import Game, Rules, single
from ecs_tetris.stacking import HandlingSettings

CASCADE = "TT......../GGG....GGG/" + "/".join(["..GGGGGGGG"] * 4)


@pytest.fixture(params=["from the start", "through the log"])
def start(request):
    games = []

    def make(queue="TJLSZ", *, revision=2, mods=(), board=None, **handling):
        logged = request.param == "through the log"
        settings = {} if logged else {f"handling.{key}": value for key, value in handling.items()}
        with Game("sprint", mods=mods, settings=settings) as made:
            rules = Rules("sprint", made.rules.mods, made.rules.tables, revision=revision)
        games.append(game := Game(rules, seed=1, queue=queue, board=board))
        if logged:
            game.send(HandlingSettings(**handling).command())
        return game

    yield make
    for game in games:
        game.close()


def piece(game):
    state = game.state()["piece"]
    return state["kind"], state["rotation"]


def shifts(game, ticks):
    """The ticks, counted from now, on which the piece shifts."""
    moves, found = game.listen(PieceMoved), []
    for tick in range(1, ticks + 1):
        game.step()
        found += [tick] * any(move.cause == "shift" for move in moves)
        moves.clear()
    return found


def between_pieces(game):
    """Drop a piece, and hold up the next. Calling the result lets it in, and gives it time."""
    game.enter()
    single(Turn).delays.append("test")
    game.tap("hard_drop")
    game.step(2)

    def go_on():
        game.step(2)
        single(Turn).delays.clear()
        game.step(5)

    return go_on


@pytest.mark.parametrize("action", ["hard_drop", "hold"])
@pytest.mark.parametrize(("cut", "expected"), [(0, [2]), (100, [7])])
def test_das_cut_holds_back_the_shift_of_a_new_piece(start, action, cut, expected):
    game = start(arr_ms=0, das_cut_ms=cut)
    game.press("left")
    game.step(11)
    game.tap(action)
    assert shifts(game, 10) == expected


@pytest.mark.parametrize(("cut", "expected"), [(0, [1]), (100, [7])])
def test_das_cut_holds_back_the_shift_after_a_turn_at_the_wall(start, cut, expected):
    game = start(arr_ms=0, das_cut_ms=cut)
    game.press("left")
    game.step(20)
    game.tap("cw")
    assert shifts(game, 10) == expected


def test_das_cut_spares_a_piece_that_is_still_moving(start):
    game = start(das_cut_ms=100)
    game.press("right")
    game.step(11)
    game.tap("cw")
    assert shifts(game, 4) == [2, 4]


def test_das_cut_applies_to_a_shift_held_through_the_countdown(start):
    game = start(arr_ms=0, das_cut_ms=50)
    game.send(KeyChanged("left", True, held=100))
    assert shifts(game, 10) == [1, 4]


@pytest.mark.parametrize(("cancel", "first"), [(False, 1), (True, 11)])
def test_das_cancel_empties_the_charge_of_the_direction_that_stays_down(start, cancel, first):
    game = start(arr_ms=0, das_cancel=cancel)
    game.press("left")
    game.step(12)
    game.press("right")
    game.step(2)
    game.release("right")
    assert shifts(game, 15) == [first]


@pytest.mark.parametrize(
    ("mode", "tapped", "pressed", "kept"),
    [("off", False, False, False), ("tap", True, True, False), ("hold", False, True, True)],
)
@pytest.mark.parametrize(
    ("setting", "action", "acted"), [("irs", "cw", ("J", 1)), ("ihs", "hold", ("L", 0))]
)
def test_which_keys_act_on_a_piece_as_it_enters(
    start, setting, action, acted, mode, tapped, pressed, kept
):
    for how, expected in ((Game.tap, tapped), (Game.press, pressed)):
        game = start(**{setting: mode})
        go_on = between_pieces(game)
        how(game, action)
        go_on()
        assert piece(game) == (acted if expected else ("J", 0))

    game = start("OTJL" if action == "hold" else "TJL", **{setting: mode})
    game.press(action)
    game.step(2)
    game.tap("hard_drop")
    game.step(5)
    assert (piece(game) != ("J", 0)) == kept


@pytest.mark.parametrize("irs", ["hold", "tap"])
@pytest.mark.parametrize("ihs", ["hold", "tap"])
@pytest.mark.parametrize("order", [("cw", "hold"), ("hold", "cw")])
def test_an_initial_turn_goes_once_to_the_piece_that_an_initial_hold_brings(start, irs, ihs, order):
    game = start(irs=irs, ihs=ihs)
    go_on = between_pieces(game)
    for action in order:
        game.press(action)
    go_on()
    assert piece(game) == ("L", 1)


def after_countdown(game, *actions):
    for action in actions:
        game.send(KeyChanged(action, True, held=60))
    game.step(4)
    return game


@pytest.mark.parametrize("mode", ["hold", "tap"])
@pytest.mark.parametrize("action", ["cw", "flip", "left", "soft_drop"])
def test_the_order_of_keys_held_through_the_countdown_does_not_matter(start, action, mode):
    first = after_countdown(start("IT", irs=mode, ihs=mode), action, "hold")
    second = after_countdown(start("IT", irs=mode, ihs=mode), "hold", action)
    assert first.state() == second.state()
    assert piece(first) == ("T", {"cw": 1, "flip": 2}.get(action, 0))


def test_released_games_turn_the_piece_that_is_then_held(start):
    assert piece(after_countdown(start("IT", revision=1), "cw", "hold")) == ("T", 0)


def test_off_ignores_keys_held_through_the_countdown(start):
    assert piece(after_countdown(start("IT", irs="off", ihs="off"), "cw", "hold")) == ("I", 0)


@pytest.mark.parametrize("action", ["hard_drop", "hold"])
@pytest.mark.parametrize("fresh", [False, True])
def test_a_fresh_soft_drop_is_needed_for_each_piece_if_asked_for(start, action, fresh):
    def row():
        return min(y for _, y in game.state()["piece"]["cells"])

    game = start(soft_drop="instant", fresh_soft_drop=fresh)
    game.press("soft_drop")
    game.step(2)
    game.tap(action)
    game.step(5)
    assert (row() == 19) == fresh
    game.release("soft_drop")
    game.press("soft_drop")
    game.step()
    assert row() <= 2


@pytest.mark.parametrize(
    ("guard", "apart", "pieces"), [(0, 1, 2), (50, 0, 1), (50, 1, 1), (50, 3, 1), (50, 4, 2)]
)
def test_the_bounce_guard_ignores_a_second_hard_drop(start, guard, apart, pieces):
    game = start(bounce_guard_ms=guard)
    game.tap("hard_drop")
    game.step(apart)
    game.tap("hard_drop")
    game.step(10)
    assert game.state()["pieces"] == pieces


@pytest.mark.parametrize(
    ("revision", "after_spawn", "pieces"), [(2, 0, 1), (2, 6, 1), (2, 7, 2), (1, 0, 2), (1, 6, 2)]
)
def test_the_drop_guard_counts_from_the_spawn(start, revision, after_spawn, pieces):
    game = start("IOO", revision=revision, mods=["cascade"], board=CASCADE, soft_drop="instant")
    game.tap("soft_drop")
    game.step(32)
    before = game.snapshot()
    while not game.state()["piece"]:
        game.step()
    spawn = game.tick
    game.restore(before)
    game.step(spawn + after_spawn - 1 - game.tick)
    game.tap("hard_drop")
    game.step(20)
    assert game.state()["pieces"] == pieces


def test_a_shift_that_is_stopped_short_counts_as_blocked(bench):
    game = bench("input", "collision", piece="O", settings={"handling.arr_ms": 0})
    game.press("left")
    game.step(11)
    game.release("left")
    game.step()
    assert game.get(Controls).blocked
