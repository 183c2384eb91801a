import pytest

from components import (
    AttackArrived,
    AttackSent,
    ClearScored,
    Garbage,
    LinesCleared,
    PieceLocked,
    Placed,
    Score,
    Speed,
)
from ecs_tetris import Game, Scope
from ecs_tetris.config import Request, load
from ecs_tetris.mods.lint import mistakes
from ecs_tetris.versus import plan_from
from systems.mods.league.attack import KeepChain, LeagueAttack, Opener
from systems.mods.league.pace import LateGravity
from systems.mods.league.render import RenderLeague

RULES = load(Request("league", user=False)).rules
GARBAGE = {f"garbage.{name}": value for name, value in RULES.values(Scope.RULES)["garbage"].items()}
S_SLOT = ["GGGG..GGGG", "GGG..GGGGG"]


@pytest.fixture
def league(bench):
    def make(**settings):
        systems = "end_turn", "count", "scoring", "network_garbage"
        own = {f"league.{name}": value for name, value in settings.items()}
        ours = KeepChain, LeagueAttack, Opener, RenderLeague
        return bench(*systems, *ours, mods=["league"], settings=GARBAGE | own)

    return make


def clear(game, lines, spin="none", garbage=0, perfect=False):
    """Return the attacks that such a lock sends."""
    sent = game.listen(AttackSent)
    game.emit(PieceLocked(game.player, "T", 0, (), (), spin))
    if lines:
        game.emit(LinesCleared(game.player, tuple(range(lines)), garbage, perfect))
    game.step(seen=True)
    return [attack.lines for attack in sent]


def quads(game, count):
    for _ in range(count):
        clear(game, 4)
        clear(game, 0)


@pytest.mark.parametrize(
    ("spin", "attacks"), [("none", [0, 1, 2, 4]), ("mini", [0, 1, 2, 4]), ("full", [2, 4, 6])]
)
def test_a_lone_clear_sends_its_base(league, spin, attacks):
    assert [sum(clear(league(), n + 1, spin)) for n in range(len(attacks))] == attacks


def test_back_to_back_adds_one_before_the_combo_multiplies(league):
    game = league()
    assert [clear(game, 4) for _ in range(5)] == [[4], [6], [7], [8], [10]]


@pytest.mark.parametrize(
    ("count", "surge"), [(4, []), (5, [1, 1, 2]), (6, [2, 2, 1]), (10, [3] * 3)]
)
def test_breaking_a_chain_of_four_sends_it_in_three_parts_first(league, count, surge):
    quads(game := league(), count)
    assert ("Surge" in [figure.label for figure in game.view().figures]) == bool(surge)
    assert clear(game, 3) == [*surge, 2]
    assert [c.text for c in game.view().captions] == ([f"Surge {sum(surge)}"] if surge else [])
    assert clear(game, 1) == []


@pytest.mark.parametrize(
    ("lines", "spin", "sent"), [(4, "none", 5), (1, "mini", 1), (3, "none", 2)]
)
def test_a_quad_or_a_spin_that_clears_garbage_sends_one_more(league, lines, spin, sent):
    assert clear(league(), lines, spin, garbage=1) == [sent]


@pytest.mark.parametrize(("lines", "sent"), [(2, [2, 5]), (4, [5, 5])])
def test_a_perfect_clear_attacks_apart_and_adds_one_to_the_chain(league, lines, sent):
    quads(game := league(), 5)
    assert clear(game, lines, perfect=True) == sent
    assert game.emitted(ClearScored)[-1].back_to_back == 5


def test_the_multiplier_scales_an_attack_before_it_is_rounded(league):
    game = league(attack_after_ms=1000, attack_gain=0.5)
    game.step(117)
    assert [clear(game, 1) for _ in range(2)] == [[], []]
    # ln(1 + 1.25 × 2) is 1.25, and the multiplier is 1.5 on tick 120.
    assert clear(game, 1, perfect=True) == [1, 7]
    assert clear(game, 1) == [2]


@pytest.mark.parametrize(("pieces", "pending"), [(13, 2), (14, 6)])
def test_an_attack_cancels_double_among_the_first_14_pieces(league, pieces, pending):
    game = league()
    game.get(Score).pieces = pieces
    game.send(AttackArrived(10))
    assert clear(game, 4) == []
    assert (game.state()["pending"], game.state()["attack"]) == (pending, 4)


def test_the_opener_sends_nothing_extra_and_spares_a_player_who_is_ahead(league):
    game = league()
    game.send(AttackArrived(3))
    assert clear(game, 4) == [1]
    quads(game, 1)
    game.send(AttackArrived(6))
    clear(game, 2)
    assert game.state()["pending"] == 5


def test_gravity_grows_evenly_once_the_round_is_late(bench):
    game = bench("speed", LateGravity, mods=["league"], settings={"league.gravity_after_ms": 1000})
    game.step(60)
    assert game.get(Speed).micros_per_row == 1_000_000
    game.step(600)
    assert game.get(Speed).micros_per_row == 10**7 // 31


@pytest.mark.parametrize(("after_ms", "multiplier"), [(2000, {}), (1000, {"Multiplier": "×1.50"})])
def test_cancelled_lines_count_in_the_apm_and_a_multiplier_shows(league, after_ms, multiplier):
    game = league(attack_after_ms=after_ms, attack_gain=0.5)
    game.get(Garbage).sent, game.get(Garbage).cancelled = 3, 2
    game.step(120)
    assert {each.label: each.value for each in game.view().figures} == {
        "APM": "150.0",
        **multiplier,
    }


def test_a_match_adds_no_quickening_of_its_own():
    plan = plan_from(load(Request("league", user=False)))
    assert (plan.rules.value("gravity.quicken_after_s"), plan.terms.first_to) == (0, 7)


def test_a_piece_appears_high_and_falls_a_row_in_50_ticks():
    with Game("league", queue="I") as game:
        rows = []
        for ticks in (49, 1, 49, 1):
            game.step(ticks)
            rows.append(game.state()["piece"]["cells"][0][1])
    assert rows == [21, 20, 20, 19]


@pytest.mark.parametrize(("mode", "name"), [("league", "S-spin double"), ("tetrio", "Double")])
def test_a_piece_turned_into_a_place_where_it_is_stuck_is_a_spin(mode, name):
    piece = Placed("S", 1, ((3, 3), (3, 2), (4, 2), (4, 1)))
    with Game(mode, board=["G.........", *S_SLOT], piece=piece) as game:
        game.tap("cw")
        game.tap("hard_drop")
        game.step(seen=True)
        assert [caption.text for caption in game.view().captions] == [name]
        game.end("goal")
        counted = [figure.label for figure in game.view().results]
        assert ("Mini spin double" in counted) == (mode == "league")


def test_a_turned_piece_that_could_still_move_is_no_spin():
    with Game("league", piece=Placed("S", 0, ((3, 0), (4, 0), (4, 1), (5, 1)))) as game:
        game.tap("cw")
        game.tap("hard_drop")
        game.step()
        assert game.state()["last_lock"]["spin"] == "none"


def test_season_1_sends_18_lines_for_three_quads_in_a_row():
    with Game("tetrio", board=["GGGGG.GGGG"] * 13, queue="III") as game:
        for _ in range(3):
            game.tap("cw")
            game.tap("hard_drop")
            game.step()
        assert game.state()["attack"] == 18


def test_a_reactive_system_that_only_amends_is_no_mistake():
    assert [mistake for mod in RULES.mods[1:] for mistake in mistakes(mod, RULES)] == []


def test_attack_a_minute_stands_beside_the_board(league):
    game = league()
    assert clear(game, 4) == [4]
    game.step(120 - game.tick)
    assert {figure.id: figure.value for figure in game.view().figures}["apm"] == "120.0"
