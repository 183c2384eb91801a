import pytest

from components import ClearScored, LinesCleared, Score, Streak
from ecs_tetris import Game
from systems.render_effects import RenderEffects
from systems.render_hud import RenderHud


def shown(view):
    return [figure.id for figure in view.hud.shown(view.figures)]


def test_a_sprint_is_led_by_its_time_and_its_view_keeps_every_figure():
    with Game("sprint", seed=1) as game:
        view = game.view()
    assert shown(view) == ["lines", "pps", "Faults", "seconds"]
    assert (view.hud.lead, view.hud.remaining) == ("seconds", "40")
    assert {"Score", "Level"} <= {figure.label for figure in view.figures}


def test_a_goal_shows_though_the_hud_leaves_it_out():
    with Game("sprint", seed=1, settings={"goal.score": 500}) as game:
        assert "score" in shown(game.view())


def test_the_hud_changes_no_checksum_and_no_table_of_scores():
    with (
        Game("sprint", seed=1) as one,
        Game("sprint", seed=1, settings={"look.hud.lead": "pps"}) as other,
    ):
        assert (one.state(), one.rules.fingerprint) == (other.state(), other.rules.fingerprint)


def test_what_remains_of_a_goal_counts_down(bench):
    game = bench(RenderHud, settings={"goal.lines": 40, "look.hud.remaining": "lines"})
    game.get(Score).lines = 17
    assert game.view().hud.remaining == "23"


def test_nothing_remains_on_show_unless_the_hud_names_a_goal(bench):
    assert bench(RenderHud, settings={"goal.lines": 40}).view().hud.remaining == ""


def test_badges_last_as_long_as_their_streaks(bench):
    game = bench(RenderHud)
    streak = game.get(Streak)
    streak.combo, streak.back_to_back = 3, 2
    game.step(600)
    assert [badge[:2] for badge in game.view().badges] == [("B2B", "×2"), ("Combo", "3")]
    for combo in (-1, 0):
        streak.combo, streak.back_to_back = combo, 0
        game.step()
        assert game.view().badges == []


def effects_of_a_drop(board, queue, mode="marathon", **settings):
    with Game(mode, seed=1, board=board, queue=queue, settings=settings) as game:
        game.view()
        game.press("hard_drop")
        game.step(seen=True)
        return game.view()


def test_shards_have_the_colours_of_the_cleared_squares():
    view = effects_of_a_drop("G........./ZZZ....OOO", "I")
    columns = {e.colour: [x for x, _ in e.cells] for e in view.effects if e.name == "shards"}
    assert columns == {"red": [0, 1, 2], "cyan": [3, 4, 5, 6], "yellow": [7, 8, 9]}


def test_a_larger_clear_throws_its_shards_for_longer():
    single, double = (
        next(e.life for e in effects_of_a_drop(board, "O").effects if e.name == "shards")
        for board in ("GGGG..GGGG", "GGGG..GGGG/GGGG..GGGG")
    )
    assert single < double


@pytest.mark.parametrize(("spin", "sparks"), [("none", False), ("full", True)])
def test_a_spin_throws_sparks_where_a_plain_double_has_none(bench, spin, sparks):
    game = bench(RenderEffects)
    game.view()
    game.emit(LinesCleared(game.player, (0, 1)), ClearScored(game.player, 2, spin))
    game.step(seen=True)
    assert ("burst" in [effect.name for effect in game.view().effects]) == sparks


def test_a_perfect_clear_shines_in_gold(bench):
    game = bench(RenderEffects)
    game.view()
    game.emit(ClearScored(game.player, 4, perfect=True))
    game.step(seen=True)
    assert [(e.name, e.colour) for e in game.view().effects] == [("shine", "yellow")]
    assert game.view().captions[-1].id == "perfect"


@pytest.mark.parametrize(
    ("board", "ending", "lost"),
    [("G........./GGG....GGG", "shine", False), ("/".join([".GGGGGGGGG"] * 20), "crumble", True)],
)
def test_a_game_ends_with_600_ms_that_tell_a_win_from_a_loss(board, ending, lost):
    view = effects_of_a_drop(board, "I", **{"goal.lines": 1})
    assert (view.effects[-1].name, view.effects[-1].life, view.lost) == (ending, 36, lost)


def test_a_piece_bumps_the_wall_that_it_reaches():
    with Game("marathon", seed=1, queue="O") as game:
        bumps = []
        for _ in range(5):
            game.view()
            game.press("left")
            game.release("left")
            game.step(seen=True)
            bumps.append([effect.cells[0][0] for effect in game.view().effects])
        assert bumps == [[], [], [], [-1], [-1]]
