import pytest

from components import FinesseFault, PieceLocked, Speed
from ecs_tetris import Game
from ecs_tetris.cli.simulate.script import play_script
from ecs_tetris.game import rules_for
from ecs_tetris.stacking import shapes
from ecs_tetris.stacking.finesse import place, shortest_ways
from systems.mods.finesse import FaultSounded, Finesse, JudgeLock, StartCount
from systems.mods.finesse_retry import RenderRetry, Retry

TABLE = [
    ("O", (0, 1, 2, 3), "122101221"),
    ("I", (0, 2), "1210121"),
    ("I", (1, 3), "2222112222"),
    ("SZ", (0, 2), "12101221"),
    ("SZ", (1, 3), "222112322"),
    ("JLT", (0,), "12101221"),
    ("JLT", (1,), "223212332"),
    ("JLT", (2,), "34323443"),
    ("JLT", (3,), "232123322"),
]
"""The well-known fewest presses under SRS, by the piece's leftmost column."""


def fewest(kind, rotation, flips=False, **settings):
    rules = rules_for("sprint", (), settings)
    state, ways = rules.derive(shapes)[kind].states[rotation], rules.derive(shortest_ways)
    columns = range(rules.value("playfield.width") - state.right + state.left)
    places = [place((x - state.left + column, y) for x, y in state.cells) for column in columns]
    return "".join(str(len(ways(kind, 0, flips)[each])) for each in places)


def play(keys, mode="sprint", **options):
    with Game(mode, seed=1, **{"queue": "TTT", **options}) as game:
        play_script(game, keys, game.step)
        return game.state()


@pytest.mark.parametrize(("kinds", "rotations", "presses"), TABLE)
def test_the_search_finds_the_known_table(kinds, rotations, presses):
    assert {fewest(kind, rotation) for kind in kinds for rotation in rotations} == {presses}


def test_a_half_turn_key_saves_one_press_where_the_rules_allow_it():
    assert {fewest(kind, 2, flips=True) for kind in "JLT"} == {"23212332"}
    assert fewest("T", 2, flips=True, **{"pieces.flips": False}) == "34323443"


def test_the_search_follows_the_width_of_the_playfield():
    assert fewest("O", 0, **{"playfield.width": 14}) == "1233210123321"


@pytest.mark.parametrize("settings", [{}, {"pieces.set": "pivot", "pieces.kicks": "none"}])
def test_each_way_found_reaches_its_place_in_a_real_game_without_a_fault(settings):
    rules = rules_for("practice", (), {"handling.arr_ms": 0, **settings})
    for kind in "ILS":
        for target, way in rules.derive(shortest_ways)(kind, 0, True).items():
            keys = " ".join(f"{key} 12 -{key[1:]}" if key[0] == "+" else key for key in way)
            with Game(rules, queue=kind) as game:
                play_script(game, f"{keys} 1", game.step)
                assert place(game.state()["piece"]["cells"]) == target
                play_script(game, "hard_drop", game.step)
                assert game.state()["finesse_faults"] == 0


@pytest.mark.parametrize(
    ("keys", "faults"),
    [
        ("left left left hard_drop", 2),
        ("+left 30 -left hard_drop", 0),
        ("cw cw cw hard_drop", 2),
        ("cw cw hard_drop", 0),
        ("flip cw cw flip hard_drop", 3),
        ("left right +soft_drop 120", 2),
        ("left right hold hard_drop", 0),
        ("+left 30 hard_drop 30 hard_drop", 0),
        ("hard_drop,left,right", 0),
        ("hard_drop,left,right 1 hard_drop", 2),
    ],
)
def test_presses_beyond_the_fewest_count_against_the_piece_that_they_moved(keys, faults):
    assert play(keys)["finesse_faults"] == faults


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ("+soft_drop 60 -soft_drop left left left hard_drop", {"board": "GG......../.........."}),
        ("left right hard_drop", {"board": ["G........."] * 17}),
        ("left right hard_drop", {"settings": {"level.start": 20}}),
    ],
    ids=["a tuck", "a stack near the top", "instant gravity"],
)
def test_a_piece_is_not_judged_where_the_open_ways_may_be_shut(keys, options):
    state = play(keys, **{"queue": "I", **options})
    assert (state["pieces"], state["finesse_faults"]) == (1, 0)


def lock_below_the_spawn(game, *presses):
    game.get(Finesse).presses = list(presses)
    game.emit(PieceLocked(game.player, "T", 0, ((3, 0), (4, 0), (5, 0), (4, 1)), ()))
    game.step()


@pytest.mark.parametrize(("warn", "sounds"), [("off", 0), ("caption", 0), ("sound", 1)])
def test_only_a_fault_sounds_and_only_if_the_player_asks(bench, warn, sounds):
    game = bench(JudgeLock, StartCount, "speed", "render_finesse")
    game.restyle(rules_for("sprint", (), {"finesse.warn": warn}))
    game.view()
    lock_below_the_spawn(game)
    lock_below_the_spawn(game, "left", "right")
    game.step(seen=True)
    assert game.emitted(FinesseFault) == [FinesseFault(game.player, 2, ())]
    assert len(game.emitted(FaultSounded)) == sounds


@pytest.mark.parametrize(
    ("falling", "micros", "faults"), [(True, 16_668, 2), (True, 16_667, 0), (False, 16_667, 2)]
)
def test_judging_stops_once_pieces_fall_a_row_a_tick(bench, falling, micros, faults):
    game = bench(JudgeLock, StartCount)
    speed = game.get(Speed)
    speed.falling, speed.micros_per_row = falling, micros
    lock_below_the_spawn(game, "left", "right")
    assert game.get(Finesse).faults == faults


def test_counting_changes_neither_the_score_table_nor_the_checksum():
    assert rules_for("marathon", ("finesse",), {}).fingerprint == (
        rules_for("marathon", (), {}).fingerprint
    )
    keys = "left right hard_drop"
    assert (
        play(keys, "marathon", mods=["finesse"])["checksum"] == play(keys, "marathon")["checksum"]
    )


def test_the_view_shows_the_faults_a_better_way_and_the_results():
    with Game("practice", queue="TT", settings={"goal.pieces": 2}) as game:
        faults = game.listen(FinesseFault)
        game.view()
        play_script(game, "left left left hard_drop", game.step)
        assert [(fault.extra, fault.keys) for fault in faults] == [(2, ("+left",))]
        assert ("Faults", "2", "left") in game.view().figures
        captions = [caption.text for caption in game.view().captions]
        assert captions == ["2 extra presses", "To the left wall"]
        play_script(game, "hard_drop", game.step)
        assert ("Finesse", "50%", "left") in game.view().results
        assert ("Finesse faults", "2", "left") in game.view().results


def test_with_retry_a_faulty_drop_goes_back_to_the_top_and_earns_nothing():
    fresh, state = play(""), play("left right hard_drop", mods=["finesse_retry"])
    assert state["finesse_faults"] == 2
    for key in ("board", "piece", "next", "score", "pieces"):
        assert state[key] == fresh[key]


@pytest.mark.parametrize("keys", ["left right hard_drop hard_drop", "retry left right hard_drop"])
def test_with_retry_a_clean_drop_locks_and_so_does_any_once_it_is_switched_off(keys):
    assert play(keys, mods=["finesse_retry"])["board"] == ["....T.....", "...TTT...."]


def test_retry_has_a_score_table_of_its_own():
    assert rules_for("sprint", ("finesse_retry",), {}).fingerprint != (
        rules_for("sprint", (), {}).fingerprint
    )


def test_the_view_shows_whether_retry_is_on(bench):
    game = bench(Retry, RenderRetry, mods=["finesse_retry"])
    assert game.view().figures == [("Retry", "on", "left")]
    game.tap("retry")
    game.step()
    assert game.view().figures == [("Retry", "off", "left")]
