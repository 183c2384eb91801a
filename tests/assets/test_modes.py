"""The shipped modes, against their stated numbers. Classic has a file of its own."""

from collections import Counter
from math import floor, log

import esper
import pytest

from components import AttackArrived, ClearScored, Level, Placed, Playfield, Score, Speed
from ecs_tetris import Game
from ecs_tetris.config import Modes, Request, load
from ecs_tetris.stacking import add_square, remove_rows, stack_height

OLD_SCHOOL = ("retro", "tiny", "plain", "calm")


@pytest.fixture
def start():
    games = []

    def start(mode, **options):
        games.append(Game(mode, seed=1, **options))
        return games[-1]

    yield start
    for game in games:
        game.close()


def get(game, kind):
    game.enter()
    return esper.get_component(kind)[0][1]


def play(game, *actions):
    for action in actions:
        game.tap(action)
        game.step()
    return game.state()


def clear(game, lines):
    """Leaves that many full rows on the playfield, and locks a piece on top."""
    field = get(game, Playfield)
    remove_rows(field, range(stack_height(field)))
    for y in range(lines):
        for x in range(field.width):
            add_square(field, "T", x, y)
    return play(game, "hard_drop")


def row_ms(game):
    game.step()
    return get(game, Speed).micros_per_row / 1000


def deal(game, count):
    return [clear(game, 0)["piece"]["kind"] for _ in range(count)]


def test_every_shipped_mode_loads_without_a_fault():
    modes, faults = Modes(user=False).all()
    assert not faults
    for mode in modes:
        config = load(Request(mode.name, user=False))
        assert (config.problems, config.notices) == ((), ()), mode.name
        assert mode.header.description


@pytest.mark.parametrize("mode", ["sprint", "ultra", "dig", "zen"])
def test_a_modern_mode_keeps_its_starting_speed_and_sends_garbage(start, mode):
    game = start(mode, settings={"level.start": 2})
    for _ in range(5):
        state = clear(game, 4)
    assert (state["level"], row_ms(game), state["sent"]) == (2, 793, 4 + 4 * 5 + 3)


def test_sprint_ends_with_the_fortieth_line(start):
    game = start("sprint")
    assert [clear(game, 1)["over"] for _ in range(40)] == [None] * 39 + ["goal"]


def test_ultra_ends_after_two_minutes(start):
    game = start("ultra", settings={"gravity.enabled": False})
    game.step(10_000)
    assert (game.over, game.tick) == ("goal", 7200)


def test_dig_ends_with_the_hundredth_garbage_row_and_leaves_none(start):
    game, depths = start("dig"), []
    while not game.over:
        field, board = get(game, Playfield), game.state()["board"]
        depths.append(depth := sum("G" in row for row in board))
        remove_rows(field, range(depth, len(board)))
        add_square(field, "T", board[-depth].index("."), depth - 1)
        while get(game, Score).pieces < len(depths):
            play(game, "hard_drop")
    assert game.over == "goal"
    assert "G" not in "".join(game.state()["board"])
    assert depths == [10] * 91 + list(range(9, 0, -1))


def test_sprint_and_dig_are_ranked_by_time_and_calm_by_lines():
    rankings = [Modes().load(name).ranking for name in ("sprint", "dig", "ultra", "calm")]
    assert rankings == ["time", "time", "score", "lines"]


def test_zen_cannot_be_lost_to_pieces_or_to_garbage(start):
    game = start("zen")
    for _ in range(100):
        game.send(AttackArrived(8))
        play(game, "hard_drop")
    assert (game.over, game.state()["pieces"]) == (None, 100)


def test_goals_combine(start):
    game = start("sprint", settings={"goal.seconds": 1})
    game.step(100)
    assert (game.over, game.tick) == ("goal", 60)


def test_tetrio_composes_with_another_mode(start, tmp_path):
    (mode := tmp_path / "mine.toml").write_text('extends = ["sprint", "tetrio"]')
    rules = start(mode).rules
    assert (rules.value("goal.lines"), rules.value("pieces.kicks")) == (40, "srs+")
    assert (Modes().load(mode).ranking, Modes().load(mode).header.preset) == ("time", False)


@pytest.mark.parametrize(("mode", "over"), [("tetrio", None), ("sprint", "lock_out")])
def test_tetrio_has_no_lock_out(start, mode, over):
    piece = Placed("O", 0, ((0, 20), (0, 21), (1, 20), (1, 21)))
    assert play(start(mode, board=["G........."] * 20, piece=piece), "hard_drop")["over"] == over


def test_tetrio_attacks_by_its_formula(start):
    attack = start("tetrio").rules.tables["garbage"].attack
    bases = {("none", 1): 0, ("none", 2): 1, ("none", 3): 2, ("none", 4): 4, ("mini", 1): 0}
    bases |= {("mini", 2): 1, ("full", 1): 2, ("full", 2): 4, ("full", 3): 6}
    bonuses = {0: 0, 1: 1, 2: 1, 3: 2, 7: 2, 8: 3, 23: 3, 24: 4, 66: 4, 67: 5}
    for (spin, lines), base in bases.items():
        for chain, bonus in bonuses.items():
            for combo in (*range(20), 42, 43, 117, 118):
                least = log(1 + 1.25 * combo) if combo >= 2 else 0
                part = (1 + log(1 + 0.8 * chain) % 1) / 3 if chain >= 2 else 0
                clear = ClearScored(0, lines, spin, combo, chain)
                assert attack(clear) == floor(max((base + bonus + part) * (1 + combo / 4), least))
                released = floor(max((base + bonus) * (1 + combo / 4), least))
                assert attack(clear, revised=False) == released
    assert attack(ClearScored(0, 4, combo=4, perfect=True)) == 18


@pytest.mark.parametrize("mode", OLD_SCHOOL)
def test_an_old_school_mode_has_hard_drop_but_no_drop_points_or_combos(start, mode):
    game = start(mode)
    state = play(game, "soft_drop", "hard_drop")
    assert (state["pieces"], state["score"]) == (1, 0)
    first = clear(game, 4)["score"]
    assert clear(game, 4)["score"] == 2 * first


@pytest.mark.parametrize(
    ("mode", "ticks"), [("retro", 30), ("tiny", 60), ("plain", 30), ("calm", 60)]
)
def test_an_old_school_piece_locks_at_its_next_fall_however_it_is_moved(start, mode, ticks):
    game = start(mode, piece=Placed("O", 0, ((4, 0), (4, 1), (5, 0), (5, 1))))
    counts = [play(game, ("left", "right")[tick % 2])["pieces"] for tick in range(ticks)]
    assert counts == [0] * (ticks - 1) + [1]


@pytest.mark.parametrize("mode", OLD_SCHOOL)
def test_an_old_school_mode_knows_no_spins(start, mode):
    piece = Placed("T", 1, ((2, 0), (2, 1), (2, 2), (3, 1)))
    game = start(mode, board="GG......../G...GGGGGG/GG.GGGGGGG", piece=piece)
    lock = play(game, "cw", "hard_drop")["last_lock"]
    assert (lock["lines"], lock["spin"]) == (2, "none")


@pytest.mark.parametrize(
    ("mode", "previews", "aids", "height"),
    [
        ("retro", 1, False, 20),
        ("tiny", 0, False, 22),
        ("plain", 1, False, 20),
        ("calm", 3, True, 20),
    ],
)
def test_old_school_previews_hold_ghost_and_size(start, mode, previews, aids, height):
    game = start(mode)
    state, view = play(game, "hold"), game.view()
    assert (len(state["next"]), view.width, view.height) == (previews, 10, height)
    assert (state["hold"] is not None) == any(tile.ghost for tile in view.tiles.values()) == aids


@pytest.mark.parametrize("mode", ["retro", "tiny", "plain"])
def test_old_school_pieces_come_from_no_bag(start, mode):
    counts = Counter(deal(start(mode), 140)).values()
    assert len(counts) == 7
    assert max(counts) - min(counts) > 4


@pytest.mark.parametrize("mode", ["retro", "tiny", "calm"])
def test_an_old_school_turn_does_not_kick(start, mode):
    piece = Placed("T", 1, ((0, 5), (0, 6), (0, 7), (1, 6)))
    assert play(start(mode, piece=piece), "cw")["piece"]["rotation"] == 1


def test_retro_rises_from_0_to_20_every_twenty_lines_and_a_tenth_faster(start):
    game = start("retro")
    for lines in range(4, 444, 4):
        level = min(lines // 20, 20)
        assert clear(game, 4)["level"] == level
        assert row_ms(game) == pytest.approx(500 * 0.9**level, abs=0.001)


def test_retro_from_a_higher_start_rises_at_twenty_times_the_next_level(start):
    game = start("retro", settings={"level.start": 3})
    assert [clear(game, 4)["level"] for _ in range(20)] == [3] * 19 + [4]


@pytest.mark.parametrize(
    ("mode", "points"),
    [
        ("retro", [400, 1200, 2000, 3200]),
        ("tiny", [1, 4, 9, 16]),
        ("plain", [100, 200, 300, 400]),
        ("calm", [0, 0, 0, 0]),
    ],
)
def test_old_school_points_at_level_3(start, mode, points):
    games = [start(mode, settings={"level.start": 3}) for _ in points]
    assert [clear(game, lines)["score"] for lines, game in enumerate(games, 1)] == points


def test_retro_sends_a_line_for_each_line_even_for_a_perfect_clear(start):
    game = start("retro", board="GGG....GGG", queue="I")
    assert play(game, "hard_drop")["sent"] == 1
    assert [clear(game, lines)["sent"] for lines in (2, 3, 4, 4)] == [3, 6, 10, 14]


def test_retro_garbage_rises_at_once_and_cannot_be_cancelled(start):
    game = start("retro", board="GGG....GGG", queue="I")
    game.send(AttackArrived(12))
    state = play(game, "hard_drop")
    assert (len(state["board"]), state["sent"], state["pending"]) == (12, 1, 0)


@pytest.mark.parametrize(("score", "ms"), [(0, 1000), (16, 984), (900, 100), (5000, 16.666)])
def test_tiny_takes_a_millisecond_off_for_each_point_down_to_one_tick(start, score, ms):
    game = start("tiny")
    get(game, Score).points = score
    assert row_ms(game) == ms


@pytest.mark.parametrize("kind", "IJLSTZ")
def test_a_tiny_piece_turns_about_one_of_its_squares(start, kind):
    game = start("tiny", queue=kind)
    turns = [{tuple(cell) for cell in play(game, "cw")["piece"]["cells"]} for _ in range(4)]
    ((px, py),) = set.intersection(*turns)
    assert {(px + y - py, py - x + px) for x, y in turns[0]} == turns[1]


@pytest.mark.parametrize(("mode", "ms"), [("plain", 500), ("calm", 1000)])
def test_plain_and_calm_never_speed_up(start, mode, ms):
    game = start(mode)
    for _ in range(20):
        clear(game, 4)
    assert (row_ms(game), get(game, Level).number) == (ms, 1)


@pytest.mark.parametrize(
    ("column", "leftmost"), [(4, 2), (1, 0), (0, 0), (9, 6)], ids=["0", "+1", "+2", "-1"]
)
def test_a_plain_turn_tries_one_then_two_columns_to_either_side(start, column, leftmost):
    game = start("plain", piece=Placed("I", 1, tuple((column, y) for y in range(5, 9))))
    assert play(game, "cw")["piece"]["cells"] == [[leftmost + x, 6] for x in range(4)]


def test_calm_deals_bags_of_fourteen(start):
    game = start("calm")
    kinds = [game.state()["piece"]["kind"], *deal(game, 69)]
    assert all(sorted(kinds[at : at + 14]) == sorted("IJLOSTZ" * 2) for at in range(0, 70, 14))
    assert any(len(set(kinds[at : at + 7])) < 7 for at in range(0, 70, 7))


def test_calm_shows_lines_and_time_but_no_score(start):
    labels = {figure.label for figure in start("calm").view().figures}
    assert labels & {"Score", "Level", "Lines", "Time"} == {"Lines", "Time"}
