import pytest

from components import LevelReached, Tile
from systems.mods.beast.components import Egg, Hero, Record, Round
from systems.mods.beast.events import BonusEarned, Caught, Crushed, EggHatched
from systems.mods.beast.levels import Levels
from systems.mods.beast.looks import CRACKED, KINDS
from systems.mods.beast.render import BEACON, Render
from systems.mods.beast.render_effects import RenderEffects
from systems.mods.beast.render_figures import RenderFigures


def test_the_view_is_the_board_with_no_panel(arena):
    view = arena(Render, board="@.#/XHo").view()
    assert (view.width, view.height, view.panels) == (3, 2, [])
    assert view.tiles == {
        (0, 1): Tile("@"), (2, 1): Tile("#"),
        (0, 0): Tile("X"), (1, 0): Tile("H"), (2, 0): Tile("o"),
    }  # fmt: skip


def test_each_kind_has_a_picture_and_a_glyph_of_its_own():
    assert {kind.name for kind in KINDS} == set("@#XHSoW" + CRACKED)
    assert (
        len({kind.picture for kind in KINDS}) == len({kind.glyph for kind in KINDS}) == len(KINDS)
    )
    assert {(len(kind.picture), *{len(row) for row in kind.picture}) for kind in KINDS} == {
        (12, 12)
    }


def test_a_cracked_egg_looks_different_and_pulses_in_half_seconds_counted_to_its_hatching(arena):
    game = arena(Render, board="@o")
    egg = game.get(Egg)
    egg.cracked, egg.hatches = True, 70
    tiles = []
    for _ in range(69):
        game.step()
        tiles.append(game.view().tiles[1, 0])
    dark, lit = Tile(CRACKED), Tile(CRACKED, glow=0.5)
    assert tiles == [dark] * 10 + [lit] * 30 + [dark] * 29


def test_a_frame_marks_the_player_who_has_just_arrived(arena):
    game = arena(Render, board=".@.")
    assert [overlay[:5] for overlay in game.view().overlays] == [("frame", 0, -1, 3, 3)]
    game.step(BEACON)
    assert not game.view().overlays


def test_the_frame_shows_again_for_as_long_when_the_player_returns(arena):
    game = arena(Render, board=".@.")
    game.step(200)
    game.get(Hero).arrived = 200
    game.step(BEACON - 1)
    assert game.view().overlays
    game.step()
    assert not game.view().overlays


def test_the_last_life_is_a_danger(arena):
    assert not arena(Render, board="@").view().danger
    assert arena(Render, board="@", settings={"beast.lives": 1}).view().danger


def test_the_footer_shows_level_lives_beasts_score_and_time(arena):
    game = arena(RenderFigures, board="@Ho")
    game.step(125)
    assert game.view().figures == [
        (label, value, "bottom")
        for label, value in [
            ("Level", "1 / 1"), ("Lives", "5"), ("Beasts", "2"), ("Score", "0"),
            ("Time", "0:02 / 1:00"),
        ]
    ]  # fmt: skip
    assert not game.view().results


def test_the_time_runs_from_the_start_of_the_level_until_it_is_cleared(arena):
    game = arena(RenderFigures, board="@")
    game.get(Round).began = 120
    game.step(300)
    assert game.view().figures[-1].value == "0:03 / 1:00"
    game.get(Round).cleared = 300
    game.step(100)
    assert game.view().figures[-1].value == "0:03 / 1:00"


def test_the_results_count_what_was_crushed(arena):
    game = arena(Levels, RenderFigures, board="@")
    game.get(Record).crushed = {"S": 2}
    game.emit(Crushed("S", (0, 0), 6))
    game.step()
    assert ("Super beasts", "2", "right") in game.view().results


@pytest.mark.parametrize(
    ("event", "effects"),
    [
        (Crushed("H", (3, 4), 2), [("flash", ((3, 4),), "white"), ("burst", ((3, 4),), "red")]),
        (EggHatched((3, 4)), [("burst", ((3, 4),), "white")]),
        (Caught((3, 4)), [("burst", ((3, 4),), "cyan"), ("shake", (), "white")]),
    ],
    ids=["a crush", "a hatching", "being caught"],
)
def test_sparks_fly_where_something_happens(arena, event, effects):
    game = arena(RenderEffects, board="@")
    game.view()
    game.emit(event)
    game.step(seen=True)
    assert [effect[:3] for effect in game.view().effects] == effects


def test_the_newest_news_is_the_caption(arena):
    game = arena(RenderEffects, board="@")
    game.view()
    game.get(Hero).lives = 1

    def shown(event):
        game.emit(event)
        game.step(seen=True)
        return [caption.text for caption in game.view().captions]

    assert shown(Crushed("H", (3, 4), 2)) == []
    assert shown(Caught((0, 0))) == ["Last life"]
    assert shown(BonusEarned(5, 3)) == ["Cleared +5", "Under par +3"]
    assert shown(LevelReached(2)) == ["Level 2"]
