"""Levels 11 and 12, and their judge."""

import shutil

import pytest

from components import AttackArrived, ClearScored
from ecs_tetris import Game
from ecs_tetris.bots import BotChoice, Hinter, make_bot
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.situation import Situation
from ecs_tetris.bots.strong.search import StrongSearch, appraiser
from ecs_tetris.bots.strong.weights import Weights, tuned
from ecs_tetris.game import rules_for
from ecs_tetris.stacking import GarbageSettings
from tests.bots.playing import play

DOUBLE = "GGGG....../GGG...GGGG/GGGG.GGGGG"
TRIPLE = "GGG......./GG......../GG.GGGGGGG/GG..GGGGGG/GG.GGGGGGG"


def judged(board, weights=None, **settings):
    rules = rules_for("versus", (), {f"garbage.{key}": v for key, v in settings.items()})
    grid = rules.derive(grids)[0]
    rows = enumerate(reversed(board.split("/")))
    packed = grid.mask((x, y) for y, row in rows for x, cell in enumerate(row) if cell != ".")
    return appraiser(grid, rules[GarbageSettings], weights or tuned()), packed


@pytest.mark.parametrize(
    ("board", "weight", "count"),
    [
        (DOUBLE, "slot_2", 1),
        (DOUBLE, "hole", 0),
        ("GGGG....../GGG...GGG./GGGG.GGGGG", "slot_gap", 1),
        (TRIPLE, "slot_3", 1),
        ("GGG...GGGG/GGGG.GGGGG", "notch", 1),
        ("G........./G........./.GGGGGGGGG/.GGGGGGGGG", "lid", 2),
        ("G........./.GGGGGGGGG/.GGGGGGGGG/.GGGGGGGGG", "deep_hole", 2),
        ("GGGGGGGGG./GGGGGGGGG.", "ready", 2),
        ("GGGG....../GGGG......", "low", 1),
        ("GGG.......", "low", 0),
    ],
)
def test_the_judge_counts_what_each_weight_is_for(board, weight, count):
    judge, packed = judged(board, Weights(**{weight: 1}))
    assert judge.judge(packed, 0, False) == count


@pytest.mark.parametrize(("board", "lines"), [(DOUBLE, 2), (TRIPLE, 3)])
def test_a_ready_t_spin_is_the_best_placement(board, lines):
    judge, packed = judged(board)
    best = next(StrongSearch(judge, 1, 1, False, Situation(packed, ("T",))).moves())
    assert (best.spin, judge.grid.clear(packed | best.cells)[1]) == ("full", lines)


def test_a_clear_is_worth_the_attack_that_the_rules_give_it():
    def worth(chained, **settings):
        judge, packed = judged(DOUBLE, Weights(attack=1), **settings)
        search = StrongSearch(judge, 1, 1, False, Situation(packed, ("T",), back_to_back=chained))
        _, _, _, _, reward, *_ = search.first_boards()[0]
        return reward

    assert (worth(False), worth(True), worth(False, spins=[0, 2, 9])) == (4, 5, 9)


def test_a_beam_wider_than_the_placements_still_searches_to_its_depth():
    judge, _ = judged(".")
    search = StrongSearch(judge, 3, 20, False, Situation(0, tuple("OIS")))
    while search.grow():
        pass
    assert search.full_depth() == 3
    best = max(search._layers[-1], key=lambda family: family.children[0][0])
    assert next(search.moves()) == best.line[0][7:]


def test_level_twelve_finds_a_perfect_clear_that_needs_the_solver():
    start = {"board": "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT", "queue": "ILOTZJS"}
    with Game("versus", seed=1, **start) as game:
        clears = game.listen(ClearScored)
        play(game, [make_bot(BotChoice(12), game)], 4)
        assert clears[-1].perfect


@pytest.mark.parametrize(
    ("level", "start"), [(11, 1), pytest.param(12, 20, marks=pytest.mark.slow)]
)
def test_it_keeps_its_pace_and_attacks_while_garbage_comes(level, start):
    with Game("versus", seed=1, settings={"level.start": start}) as game:

        def attack():
            if game.tick % 200 == 100:
                game.send(AttackArrived(3))

        play(game, [make_bot(BotChoice(level), game)], 60, attack)
        assert game.over is None and game.tick <= 60 * 20
        assert game.state()["attack"] >= 30


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["classic", "tiny", "league", "master", "coop", "pairs"])
def test_level_twelve_plays_under_other_rules(mode):
    with Game(mode, seed=1) as game:
        bots = [make_bot(BotChoice(12), game, seat) for seat in range(game.seats)]
        assert len(play(game, bots, 25)) >= 25


def test_spare_time_takes_the_thought_out_of_the_ticks_and_changes_no_game(monkeypatch):
    grow, grown = StrongSearch.grow, []
    monkeypatch.setattr(StrongSearch, "grow", lambda search: grown.append(1) or grow(search))

    def played(moments):
        with Game("versus", seed=1) as game, make_bot(BotChoice(11), game) as bot:
            in_ticks = 0
            while game.tick < 200:
                grown.clear()
                bot.act()
                in_ticks += len(grown)
                game.step()
                all(bot.ponder() for _ in range(moments))
            return game.log, in_ticks

    (log, busy), (some, _), (plenty, spared) = played(0), played(1), played(99)
    assert log == some == plenty
    assert spared < busy / 20


def test_level_twelve_gives_hints():
    with (
        Game("practice", board=DOUBLE, queue="TIIII") as game,
        Hinter(game, BotChoice(12)) as hints,
    ):
        game.step()
        hint = next(filter(None, (hints.poll() for _ in range(100))))
        assert hint.kind in "TI" and hint.keys[-1] == "hard_drop"


@pytest.mark.slow
@pytest.mark.process
@pytest.mark.skipif(not shutil.which("cc"), reason="the tuner needs a C compiler")
def test_the_tuner_judges_as_the_game_does_and_a_seed_gives_the_same_weights():
    from tools.tune_bot.__main__ import STAGES, tune
    from tools.tune_bot.model import Model

    model, stage = Model(), STAGES[0]._replace(generations=1, breadth=1)
    model.check(tuned(), 100)
    assert tune(model, stage, tuned(), 1) == tune(model, stage, tuned(), 1) != tuned()
