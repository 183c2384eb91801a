import pytest

from components import (
    Attack,
    ClearScored,
    Garbage,
    Hold,
    LevelReached,
    LinesCleared,
    LockTimer,
    Meter,
    PieceLocked,
    PieceMoved,
    RowsRisen,
    Score,
    Tally,
    Tile,
)
from systems.render import Render
from systems.render_effects import RenderEffects
from systems.render_panels import RenderPanels
from systems.render_results import RenderResults


def figures(items):
    return {figure.label: figure.value for figure in items}


def test_the_stack_the_ghost_and_the_piece_are_drawn(bench):
    view = bench(Render, piece="O", board="@@../@@../..../G...").view()
    ghost, solid = Tile("O", ghost=True), Tile("O")
    assert view.tiles == {
        (0, 0): Tile("G"),
        (0, 1): ghost,
        (1, 1): ghost,
        (0, 2): solid,
        (1, 2): solid,
        (0, 3): solid,
        (1, 3): solid,
    }
    assert (view.width, view.height, view.headroom, view.kinds["O"].colour) == (4, 20, 3, "yellow")


def test_the_ghost_can_be_switched_off(bench):
    view = bench(Render, piece="O", settings={"pieces.ghost": False}).view()
    assert len(view.tiles) == 4


@pytest.mark.parametrize(
    ("rows", "pending", "danger"), [(15, 0, False), (16, 0, True), (10, 6, True)]
)
def test_a_high_stack_warns_and_pending_garbage_counts(bench, rows, pending, danger):
    game = bench(Render, board="G.../" * rows)
    game.get(Garbage).pending.append(Attack(pending, 0, 0))
    assert game.view().danger == danger


def test_a_resting_piece_brightens(bench):
    game = bench(Render, piece="O", board="@@../@@..")
    game.step(10)
    game.get(LockTimer).since = game.tick
    assert game.view().tiles[0, 0].glow == 0
    game.step(25, seen=True)
    assert game.view().tiles[0, 0].glow == pytest.approx(0.4)


def test_panels_show_hold_dimmed_once_used_and_the_previews(bench):
    game = bench(RenderPanels, hold="I", queue="TSZ", settings={"pieces.previews": 2})
    game.get(Hold).used = True
    hold, upcoming = game.view().panels
    assert hold.pieces[0].tiles == tuple((x, 0, Tile("I", 0.35)) for x in range(4))
    assert [piece.tiles[0][2].kind for piece in upcoming.pieces] == ["T", "S"]


def test_figures_show_progress_toward_the_goals(bench):
    game = bench(RenderPanels, settings={"goal.lines": 40, "goal.seconds": 120})
    score = game.get(Score)
    score.points, score.lines, score.pieces = 1200, 7, 30
    game.step(600)
    assert figures(game.view().figures) == {
        "Score": "1,200",
        "Level": "1",
        "Lines": "7 / 40",
        "Time": "1:50.0",
        "Pieces/s": "3.00",
    }
    assert "1,200" in game.view().headline


def test_the_meter_marks_garbage_that_is_ready_to_rise(bench):
    game = bench(RenderPanels)
    game.get(Garbage).pending += [Attack(2, 0, ready=0), Attack(3, 0, ready=30)]
    assert game.view().meters == [Meter("Garbage", 5, 20, urgent=2)]


def test_captions_name_the_clear_and_fade(bench):
    game = bench(RenderEffects)
    game.view()
    game.emit(ClearScored(game.player, 2, "full", combo=3, back_to_back=2))
    game.step(seen=True)
    assert [c.text for c in game.view().captions] == ["T-spin double", "Back-to-back ×2", "Combo 3"]
    for _ in range(100):
        game.step(seen=True)
    assert game.view().captions == []


def test_a_hard_drop_leaves_a_trail_and_a_clear_sweeps_its_row(bench):
    game = bench(RenderEffects)
    game.view()
    me = game.player
    game.emit(PieceMoved(me, "hard_drop", 0, -2, 0, True), PieceLocked(me, "I", 0, ((0, 0),), ()))
    game.step(seen=True)
    assert [(e.name, e.cells) for e in game.view().effects] == [
        ("flash", ((0, 0),)),
        ("trail", ((0, 1), (0, 2))),
    ]
    game.emit(LinesCleared(me, (0,)))
    game.step(seen=True)
    assert [(e.name, len(e.cells)) for e in game.view().effects] == [("trail", 2), ("clear", 10)]


def test_results_come_once_the_game_is_over(bench):
    game = bench("goal", RenderResults, settings={"goal.seconds": 30})
    assert game.view().results == []
    game.get(Score).pieces, game.get(Garbage).sent = 45, 5
    game.get(Garbage).cancelled = 3
    game.get(Tally).clears["none", 4] = 2
    game.step(9999)
    results = figures(game.view().results)
    assert [results[label] for label in ("Time", "Pieces a second", "Attack a minute", "Quad")] == [
        "0:30.000",
        "1.50",
        "16.0",
        "2",
    ]


@pytest.mark.parametrize(
    ("seats", "sides"), [(1, ["left", "right"]), (2, ["left", "left", "right", "right"])]
)
def test_each_seat_has_its_panels_on_its_own_side(bench, seats, sides):
    panels = bench(RenderPanels, settings={"playfield.seats": seats}).view().panels
    assert [panel.side for panel in panels] == sides


def test_a_preview_starts_at_its_own_corner(bench):
    (preview,) = (
        bench(RenderPanels, hold="I", settings={"pieces.set": "pivot"}).view().panels[0].pieces
    )
    assert [(x, y) for x, y, _ in preview.tiles] == [(0, 0), (1, 0), (2, 0), (3, 0)]


def test_a_new_clears_captions_replace_the_last_ones(bench):
    game = bench(RenderEffects)
    game.view()
    for clear in (ClearScored(game.player, 1), ClearScored(game.player, 4, back_to_back=1)):
        game.emit(clear)
        game.step(seen=True)
    assert [caption.text for caption in game.view().captions] == ["Quad", "Back-to-back"]


def test_a_quad_stands_out_from_a_triple_and_a_new_level_is_announced(bench):
    game = bench(RenderEffects)
    game.view()
    shown = []
    for event in (ClearScored(game.player, 3), ClearScored(game.player, 4), LevelReached(2)):
        game.emit(event)
        game.step(seen=True)
        shown.append(game.view().captions[-1][:3])
    assert shown == [
        ("Triple", "white", False),
        ("Quad", "cyan", True),
        ("Level 2", "green", False),
    ]


def test_four_lines_burst_and_rising_rows_put_out_a_flash(bench):
    game = bench(RenderEffects)
    game.view()
    game.emit(LinesCleared(game.player, (0, 1, 2, 3)), PieceLocked(game.player, "I", 0, (), ()))
    game.emit(RowsRisen(1))
    game.step(seen=True)
    assert [effect.name for effect in game.view().effects] == ["clear", "burst", "shake"]
