import esper
import pytest

from components import LinesCleared, Score, SquaresSettled, Streak, Tally
from ecs_tetris import Game, Rules, single
from ecs_tetris.game import rules_for
from ecs_tetris.stacking import playfield
from systems.mods.zone import (
    ChargeZone,
    CollectRows,
    RenderZone,
    StopTime,
    Zone,
    ZoneEntered,
    ZoneLeft,
)

ZONE = (StopTime, "find_full_rows", CollectRows, "remove_full_rows", ChargeZone, RenderZone)


def enter(bench, *more, **options):
    game = bench(*ZONE, *more, settings={"zone.seconds": 2, "playfield.height": 8}, **options)
    game.get(Zone).charge = 12
    game.tap("zone")
    game.step()
    return game


def test_cleared_lines_fill_the_meter_up_to_its_top(bench):
    game = bench(*ZONE)
    shown = []
    for _ in range(3):
        game.emit(LinesCleared(game.player, tuple(range(6))))
        game.step()
        shown.append(game.view().meters[0].value)
    assert shown == [50, 100, 100]


def test_the_key_does_nothing_until_the_meter_is_full(bench):
    game = bench(*ZONE)
    game.get(Zone).charge = 11
    game.tap("zone")
    game.step()
    assert game.get(Zone) == Zone(charge=11)


def test_nothing_falls_for_just_the_time_set(bench):
    game = enter(bench, "speed", "gravity", "collision", piece="O")
    before = game.picture
    game.step(119 + 59)
    assert game.picture == before
    game.step()
    assert game.picture != before


def test_full_rows_collect_at_the_bottom_and_go_together_for_a_bonus(bench):
    game = enter(bench, board="T.../IIII/LL.L/OOOO/J.JJ")
    game.emit(SquaresSettled(game.player))
    game.step()
    assert game.board == "T.../LL.L/J.JJ/IIII/OOOO"
    assert game.emitted(LinesCleared) == []
    assert game.view().overlays[-1].height == 2
    game.step(119, seen=True)
    assert game.board == "T.../LL.L/J.JJ"
    assert [event.rows for event in game.emitted(LinesCleared)] == [(0, 1)]
    assert (game.get(Score).points, game.get(Zone)) == (400, Zone())
    assert game.view().captions[-1].text == "Zone ×2"


def test_a_stack_near_the_top_ends_the_zone_and_not_the_game(bench):
    game = enter(bench, board=["T..."] * 5 + ["IIII"] * 2)
    game.emit(SquaresSettled(game.player))
    game.step()
    assert game.board == ["T..."] * 5
    assert game.emitted(ZoneLeft) == [ZoneLeft(2)]


def test_the_zone_goes_on_while_two_rows_are_free_for_the_next_piece(bench):
    game = enter(bench, board=["T..."] * 3 + ["IIII"] * 2 + ["L..."])
    game.emit(SquaresSettled(game.player))
    game.step()
    assert game.board == ["T..."] * 3 + ["L..."] + ["IIII"] * 2
    assert game.emitted(ZoneLeft) == []


@pytest.mark.parametrize(
    ("zone", "meter", "boxes"),
    [
        (Zone(charge=3), (25, "blue"), []),
        (Zone(charge=12), (100, "cyan"), []),
        (Zone(ticks_left=450), (50, "cyan"), [(10, 20, "cyan")]),
        (Zone(ticks_left=90, rows=3), (10, "cyan"), [(10, 20, "cyan"), (10, 3, "white")]),
    ],
    ids=["charging", "ready", "in the zone", "with rows collected"],
)
def test_the_meter_and_a_tint_show_how_the_zone_stands(bench, zone, meter, boxes):
    game = bench(RenderZone)
    esper.add_component(playfield(), zone)
    view = game.view()
    assert [(each.value, each.colour) for each in view.meters] == [meter]
    assert [(box.width, box.height, box.colour) for box in view.overlays] == boxes


@pytest.mark.parametrize(
    ("event", "captions"),
    [(ZoneEntered(), ["Zone"]), (ZoneLeft(3), ["Zone ×3"]), (ZoneLeft(0), [])],
)
def test_entering_is_announced_and_so_is_leaving_with_rows(bench, event, captions):
    game = bench(StopTime, RenderZone)
    game.view()
    game.emit(event)
    game.step(seen=True)
    assert [caption.text for caption in game.view().captions] == captions


def test_garbage_waits_for_the_zone_to_end():
    settings = {"zone.lines": 1, "zone.seconds": 1, "tide.every": 20}
    with Game(mods=["zone", "tide"], settings=settings, board="GGG....GGG", queue="I") as game:
        for action in ("hard_drop", "zone"):
            game.tap(action)
            game.step()
        game.step(59)
        assert game.state()["board"] == []
        game.step()
        assert len(game.state()["board"]) == 3


def earnings(board, queue, keys, *, zone, revision=2):
    """The attack and the points, less the zone's bonus, and the streaks and clears."""
    settings = {"zone.seconds": 1, "zone.bonus": 0, "handling.soft_drop": "instant"}
    rules = rules_for("versus", ["zone"], settings)
    rules = Rules(rules.mode, rules.mods, rules.tables, revision=revision)
    with Game(rules, seed=1, board=board, queue=queue) as game:
        single(Zone).charge = 12
        for action in ["zone"] * zone + keys.split():
            game.tap(action)
            game.step()
        game.step(60)
        state = game.state()
        rest = state["lines"], state["board"], single(Streak), single(Tally).clears
        return state["attack"], state["score"], rest


T_SPIN_DOUBLE = "GGGG....../GGG...GGGG/GGGG.GGGGG", "TO", "cw soft_drop cw hard_drop"


@pytest.mark.parametrize(
    ("board", "queue", "keys"),
    [
        T_SPIN_DOUBLE,
        ("GGGG..GGGG/GGGG..GGGG", "OT", "hard_drop"),
        ("G........./" + "GGGGG.GGGG/" * 8, "IIT", "cw hard_drop cw hard_drop"),
    ],
    ids=["T-spin double", "perfect clear", "back-to-back quads"],
)
def test_a_clear_in_the_zone_earns_no_less_than_outside(board, queue, keys):
    attack, points, rest = earnings(board, queue, keys, zone=True)
    outside = earnings(board, queue, keys, zone=False)
    assert attack == outside[0] >= 4
    assert rest == outside[2]
    # A drop onto collected rows is shorter, at two points a row.
    assert outside[1] - 8 <= points <= outside[1]


def test_small_clears_in_the_zone_earn_what_they_are_worth_together():
    game = "G........./" + "GGGG..GGGG/" * 4, "OOT", "hard_drop hard_drop"
    attack, points, _ = earnings(*game, zone=True)
    assert earnings(*game, zone=False)[0] == 2
    assert (attack, points // 100) == (4, 8)


def test_released_games_lose_a_spin_in_the_zone():
    assert earnings(*T_SPIN_DOUBLE, zone=True, revision=1)[0] == 1
