import pytest

from components import Level, LinesCleared, PieceLocked
from systems.mods.master.grades import Grading
from systems.mods.master.pace import Entering, EntryDelay, Levels, Pace
from systems.mods.master.render import RenderProgress, RenderWell


@pytest.mark.parametrize(("level", "ghost"), [(99, True), (100, False)])
def test_the_ghost_goes_at_level_100(bench, level, ghost):
    game = bench("render", RenderWell, Grading, mods=["master"], piece="T")
    game.get(Level).number = level
    assert any(tile.ghost for tile in game.view().tiles.values()) == ghost


def test_cleared_rows_stay_open_for_41_frames(bench):
    game = bench(EntryDelay, "render", RenderWell, Grading, mods=["master"], board="G.../G.../G...")
    game.emit(PieceLocked(game.player, "I", 0, (), ()), LinesCleared(game.player, (1, 3)))
    game.step(41)
    assert sorted(game.view().tiles) == [(0, 0), (0, 2), (0, 4)]
    game.step()
    assert sorted(game.view().tiles) == [(0, 0), (0, 1), (0, 2)]


def test_the_level_the_next_grade_and_each_sections_time_are_shown(bench):
    systems = Pace, Levels, Grading, "render_panels", RenderProgress
    game = bench(*systems, mods=["master"], settings={"master.section": 1, "level.start": 99})
    game.step(89)
    game.emit(LinesCleared(game.player, (0,)))
    game.step(31)
    shown = {figure.label: figure.value for figure in game.view().figures}
    assert shown == {
        "Grade": "9",
        "Next grade": "400",
        "Score": "0",
        "Level": "200 / 300",
        "Time": "0:02.0",
        "100-199": "0:01.50",
        "200-299": "0:00.5",
    }


def test_with_a_partner_cleared_rows_are_not_left_open(bench):
    settings = {"playfield.seats": 2}
    game = bench("render", RenderWell, board="T.........", mods=["master"], settings=settings)
    game.create(Entering(until=100, cleared=(0,)))
    assert list(game.view().tiles) == [(0, 0)]
