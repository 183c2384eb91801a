from dataclasses import replace
from itertools import combinations
from typing import get_args

import pytest
from PIL import Image

from components import Badge, Caption, Effect, Figure, Meter, Overlay, Panel, Preview, Tile
from ecs_tetris import Game, Mod, Phase, System
from ecs_tetris.app.ui.scene import (
    Board,
    Graph,
    Hint,
    Lead,
    OnCell,
    OnRow,
    OnTimeline,
    Page,
    Row,
    Scene,
    Table,
)
from ecs_tetris.config.themes import load_theme
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.window.damage import Rect, damage, extent
from ecs_tetris.window.paint import Painter, edges, fonts, hints, layout, legend, squares
from ecs_tetris.window.paint.atlas import Atlas
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.geometry import Box
from tests.effort import mostly_slow
from tests.window.desk import need
from tests.window.scenes import SCENES, lobby, solo, tiles, view

# Any of these may be the first to ask fc-match for a font.
pytestmark = pytest.mark.process

SIZES = [(800, 600), (1920, 1080), (400, 760), (320, 320)]


def painter(**look):
    settings = LookSettings(**look)
    return Painter(load_theme(settings), settings)


def frames(*boards, **look):
    one = painter(**look)
    return [one.paint(Scene("", (board,)), 800, 600) for board in boards]


def targets(one, size=(800, 600), step=4):
    spots = ((x, y) for y in range(0, size[1], step) for x in range(0, size[0], step))
    return list(dict.fromkeys(filter(None, (one.target(*spot) for spot in spots))))


@pytest.mark.parametrize("size", mostly_slow([(size,) for size in SIZES], quick=2))
def test_every_board_lies_whole_in_the_window_and_clear_of_the_others(size):
    one = painter()
    for name, scene in SCENES.items():
        one.paint(scene, *size)
        boxes = [layout.whole.inset(1.5) for layout in one.layouts]
        patches = [Rect(box.x, box.y, box.right, box.bottom) for box in boxes]
        window = Rect(0, 0, *size)
        assert all(patch.join(window) == window for patch in patches), name
        assert not any(a.overlaps(b) for a, b in combinations(patches, 2)), name


def words_of(monkeypatch, scene, size=(960, 720)):
    words = []
    monkeypatch.setattr(Canvas, "text", lambda _, box, text, *a, **k: words.append(text) or 0)
    painter().paint(scene, *size)
    return words


def test_results_show_the_note_of_a_chip_and_keep_their_subtitle(monkeypatch):
    rows = (Row("Review", form="chip"),)
    page = Page("Won", rows, 0, subtitle="Versus", note="Why", style="dialog", lead=Lead("1"))
    assert {"Versus", "Why"} <= {*words_of(monkeypatch, Scene("", page=page))}


def test_a_long_status_beside_the_playfield_is_broken_into_lines(monkeypatch):
    status = "Dig through 15 rows of garbage as fast as you can. The well is twelve wide."
    with Game("marathon") as game:
        words = words_of(monkeypatch, Scene("", (Board(game.view()),), status=status))
    assert status not in words and status in " ".join(words)


def words_of_a_sprints_results(monkeypatch, size):
    figures = Table((("Longest back-to-back", "12"),) * 11, align="<>")
    splits = Graph("Splits", (("This game", (21, 18, 25, 16)),), "s")
    clears = Table((("T-spin mini single", "3"),) * 6, align="<>")
    rows = (Row("Name", "Ana", "text"), *[Row("Watch replay")] * 5)
    content, hint = (figures, splits, clears), (Hint("Enter", "choose"),)
    page = Page("Well done", rows, 0, content, "New record!", hints=hint, style="dialog")
    return words_of(monkeypatch, Scene("", (solo(),), page), size)


@pytest.mark.parametrize("size", [(960, 720), (800, 600), (640, 480)])
def test_a_sprints_results_show_their_splits_beside_a_name(monkeypatch, size):
    words = words_of_a_sprints_results(monkeypatch, size)
    assert "This game" in words and words.count("T-spin mini single") == 6


def test_no_heading_stands_over_nothing(monkeypatch):
    for height in range(500, 1100, 50):
        words = words_of_a_sprints_results(monkeypatch, (400, height))
        assert ("SPLITS" in words) == ("This game" in words), height


def test_a_window_of_one_pixel_is_painted():
    one = painter()
    assert all(any(one.paint(scene, 1, 1)) for scene in SCENES.values())


def test_the_pointer_finds_every_cell_with_row_zero_at_the_bottom():
    one = painter()
    one.paint(SCENES["solo"], 800, 600)
    assert targets(one) == [OnCell(0, x, y) for y in reversed(range(20)) for x in range(10)]


def test_a_dialog_keeps_the_pointer_off_the_board():
    one = painter()
    one.paint(SCENES["pause"], 800, 600)
    assert targets(one) == [OnRow(0), OnRow(1), OnRow(2)]


def test_a_choice_has_two_arrows_and_a_heading_cannot_be_pointed_at():
    one = painter()
    one.paint(SCENES["settings"], 800, 600)
    assert targets(one)[:3] == [OnRow(1), OnRow(1, -1), OnRow(1, 1)]


def test_a_drag_that_began_on_the_timeline_stays_on_it():
    one = painter()
    one.paint(SCENES["replay"], 800, 600)
    assert one.target(one._track.centre, 580) == OnTimeline(0.5)
    assert one.target(799, 10) is None
    assert one.target(799, 10, scrubbing=True) == OnTimeline(1.0)


@pytest.mark.parametrize("size", SIZES)
def test_the_selected_row_is_always_in_sight(size):
    one, scene = painter(), SCENES["settings"]
    for selected in (28, 1, 7, 15, 14):
        one.paint(replace(scene, page=replace(scene.page, selected=selected)), *size)
        assert OnRow(selected) in targets(one, size, step=12)


@pytest.mark.parametrize("size", SIZES)
def test_a_lobby_of_any_size_shows_the_selected_person(size):
    one = painter()
    for people in (1, 9, 107):
        one.paint(lobby(people, 5 + people), *size)
        assert OnRow(5 + people) in [row for _, row in one.places]


def test_selecting_a_row_that_is_in_sight_does_not_scroll():
    one, scene = painter(), SCENES["settings"]
    seen = []
    for selected in (20, 17):
        one.paint(replace(scene, page=replace(scene.page, selected=selected)), 800, 600)
        seen.append(targets(one, step=12))
    assert seen[0] == seen[1]


def test_the_scroll_limit_is_the_last_scroll_that_moves_the_content():
    one = painter()

    def painted(lines, scroll):
        text = "\n".join(f"Line {number}" for number in range(lines))
        return one.paint(Scene("", page=Page("", content=(text,), scroll=scroll)), 800, 600)

    painted(3, 0)
    assert one.scroll_limit() == 0
    end, limit = painted(60, 999), one.scroll_limit()
    assert painted(60, limit - 1) != painted(60, limit) == end


def test_the_inspector_leaves_every_cell_in_reach_of_the_pointer():
    one, scene = painter(), SCENES["replay"]
    one.paint(scene, 800, 600)
    _, boxes = edges.place_inspector(Box(0, 0, 800, 600), 16, scene.inspector)
    assert boxes[0][0].right < one.layouts[0].whole.x < one.layouts[0].whole.right < boxes[1][0].x


def test_figures_that_do_not_fit_cross_over_before_they_go_below():
    def counts(number):
        placed = layout.figures_by_side(view(figures=view().figures[:1] * number))
        return [len(placed[side]) for side in ("left", "right", "bottom")]

    assert [counts(number) for number in (8, 11, 12)] == [[8, 0, 0], [8, 3, 0], [0, 0, 12]]


def test_a_dialog_makes_room_for_notices():
    one, scene = painter(), replace(SCENES["pause"], notices=("A long notice. " * 20,) * 2)
    one.paint(scene, 800, 600)
    highest = edges.place_notices(Box(0, 0, 800, 600), 16, scene.notices)[-1].card
    assert one._pages.places[-1][0].bottom < highest.y


def test_a_covered_board_shows_nothing_of_its_squares_or_its_queue():
    other = solo(tiles=tiles("OO/OO"), panels=[p._replace(pieces=()) for p in view().panels])
    one, two = frames(replace(solo(), covered=True), replace(other, covered=True))
    assert one == two


@pytest.mark.parametrize("name", ["flash", "trail", "burst", "shake"])
def test_reduced_motion_switches_an_effect_off(name):
    boards = solo(), solo(effects=[Effect(name, ((4, 4),), age=1)])
    assert damage(*frames(*boards))
    assert not damage(*frames(*boards, reduced_motion=True))


@pytest.mark.parametrize("name", get_args(Effect.__annotations__["name"]))
def test_a_mod_may_draw_with_lists_in_place_of_tuples(name):
    def drawn(kind):
        class Draw(System):
            phase = Phase.RENDER

            def process(self, tick):
                tick.view.effects.append(Effect(name, kind([kind([4, 4])]), age=1))
                tiles = kind([kind([0, 0, Tile("T")])])
                tick.view.panels.append(Panel("Mine", kind([Preview(tiles)])))

        with Game(mods=[Mod("mine", [Draw])], seed=1) as game:
            return replace(solo(), view=game.view())

    assert not damage(*frames(drawn(list), drawn(tuple), effects="full"))


@pytest.mark.parametrize("side", ["left", "right", "bottom"])
def test_a_meter_is_named_unless_it_is_empty(side):
    def renaming_shows(value):
        return damage(*frames(*(solo(meters=[Meter(n, value, 9, side=side)]) for n in "AB")))

    assert renaming_shows(1)
    assert not renaming_shows(0)


def test_the_garbage_warning_shows_with_reduced_motion():
    empty = solo(meters=[Meter("Garbage", 0, 20)])
    assert damage(*frames(empty, solo(), reduced_motion=True))


@pytest.mark.parametrize("switch", ["grid", "legend", "patterns", "colour_blind"])
def test_each_switch_of_the_look_changes_the_picture(switch):
    def painted(on):
        one = painter(**{switch: on})
        return one.paint(SCENES["solo"], 800, 600), [p.tobytes() for _, _, p in one.atlas.pending]

    assert painted(True) != painted(False)


def test_patterns_tell_every_kind_apart_without_colour():
    kinds = "IJLOSTZGFPUWXY"
    pictures = {squares.block(20, (128,) * 3, "flat", 0, kind).tobytes() for kind in kinds}
    assert len(pictures) == len(kinds)


def test_a_moved_piece_damages_only_the_cells_around_it():
    stack = view().tiles
    before, after = frames(*(solo(tiles=stack | tiles("OO/OO", x, 12)) for x in (3, 4)))
    (patch,) = damage(before, after)
    assert (patch.right - patch.left) / (patch.bottom - patch.top) == 3 / 2


def test_a_rehearsed_page_reuses_its_layers_and_shows_what_has_changed_since():
    page = Page("Title", (Row("One", form="tile", picture="TTT/.T."), Row("Two", form="tile")))
    page = replace(page, style="tiles")
    one = painter()
    one.rehearse(Scene("", page=page), 800, 600)
    first = one.paint(Scene("", page=page), 800, 600)
    one.paint(SCENES["solo"], 800, 600)
    changed = replace(page, rows=(page.rows[0], replace(page.rows[1], picture="OO")))
    second = one.paint(Scene("", page=changed), 800, 600)
    assert second != first
    one.paint(SCENES["solo"], 800, 600)
    again = one.paint(Scene("", page=page), 800, 600)
    assert again == first == painter().paint(Scene("", page=page), 800, 600)
    assert max(again[2:], key=len) is max(first[2:], key=len)


def test_pictures_share_taller_shelves_of_the_atlas_and_never_overlap():
    atlas = Atlas(64)
    regions = [atlas.add(Image.new("L", (12, height))) for height in (30, 22, 14, 30) * 2]
    boxes = [Rect(x, y, x + width, y + height) for x, y, width, height in regions]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert {region.y for region in regions} == {1, 33}


def test_a_full_atlas_is_started_afresh_and_does_not_grow():
    one = painter()
    first = one.atlas
    for shade in range(70):
        one.paint(
            Scene(
                "",
                (
                    Board(
                        view(
                            width=4,
                            height=4,
                            tiles={
                                (x, 0): Tile("T", colour=f"#{shade:02x}00{x:02x}") for x in range(4)
                            },
                        )
                    ),
                ),
            ),
            1600,
            1600,
        )
    assert one.atlas is not first
    assert one.atlas.side == first.side


def test_whatever_a_mod_puts_in_the_view_is_painted_or_left_out():
    odd = solo(
        tiles={(0, 0): Tile("?", 7, glow=-1, outline="no"), (-9, 10**9): Tile("T")},
        meters=[
            Meter("", 1, 1, side="top"),
            Meter("", 5, 0, side="bottom"),
            Meter("", -5, 3, side="right", urgent=9),
        ],
        overlays=[Overlay("box", -1e9, -1e9, 1e10, 1e10), Overlay("disc", 0, 0, -1, 1e9, "", 9)],
        figures=[Figure("", "", "top")],
        captions=[Caption("", life=0), Caption("x" * 5000, age=999)],
        effects=[
            Effect("burst"),
            Effect("bump"),
            *(Effect(name, ((99, -(10**9)),), life=0, age=5) for name in ("clear", "shards")),
        ],
        badges=[Badge("", "x" * 5000, "no")],
    )
    (layers,) = frames(odd)
    assert damage(layers, frames(solo())[0])


@pytest.mark.parametrize("style", ["home", "page", "dialog"])
@pytest.mark.parametrize("text", ["", "W" * 600, "word " * 150, "\0\x1b\u202e\ud800 \n桜é"])
def test_no_text_runs_out_of_the_window(style, text):
    rows = tuple(Row(text, text, kind, 0, warning=text) for kind in ("button", "choice", "text"))
    content = (text, Table(((text, text), ()), (text,), title=text), Graph(text, ((text, ()),)))
    page = Page(text, rows, 0, content, text, text, style=style)
    layers = painter(effects="off").paint(Scene(text, (), page, text, (text,)), 800, 600)
    window = Rect(-40, -40, 840, 640)
    assert all(extent(layer).join(window) == window for layer in layers if layer)


def test_wrapping_loses_no_character_and_fits_every_line():
    face, text = fonts.font(16), "A few words, then " + "ここに空白はない" * 6
    lines = face.wrap(text, 120)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(face.width, lines)) <= 120


def test_no_ligature_rewrites_a_name():
    face = fonts.font(40)
    assert face.width("(c)") > face.width("©") * 1.1


def test_a_running_clock_keeps_its_width():
    face = fonts.font(24, tabular=True)
    assert face.width("1:11.11") == face.width("0:48.09")


def test_no_gap_follows_a_one():
    one, three, *_ = fonts.split_runs(fonts.font(24), "13,938")[0]
    assert (one.x, three.x) == (0, fonts.font(24).width("1"))
    assert three.x < fonts.font(24).width("0") * 0.8


def test_the_digits_of_figures_line_up():
    face = fonts.font(24, tabular=True)
    one, other = (fonts.split_runs(face, text)[0] for text in ("1:11.5", "0:48.5"))
    assert [one[at] for at in (1, 4, 5)] == [other[at] for at in (1, 4, 5)]


@pytest.mark.parametrize("name", ["solo", "arena", "pause"])
def test_boards_hold_still_as_a_status_comes(name):
    one, other = painter(), painter()
    one.paint(SCENES[name], 800, 600)
    other.paint(replace(SCENES[name], status="Paused"), 800, 600)
    assert one._tile_caches[0].made_for[1] == other._tile_caches[0].made_for[1]


def test_a_legend_beside_the_board_keeps_off_the_edge():
    board, beside = solo(), 0
    for width in range(600, 1000, 4):
        room = Box(0, 0, width, 630)
        _, (placed,) = legend.arrange_with_legends(
            (layout.shape_of(board),), (board.legend,), room, 12
        )
        if placed.paint is legend.paint_beside:
            beside += 1
            assert placed.box.x + hints.column_width(placed.keys, placed.size) <= width - 10
    assert beside


def test_a_partners_keys_are_shown():
    legends = ((Hint("A", "Move left", partner),) for partner in ("←", "→"))
    one, other = frames(*(replace(solo(), legend=each) for each in legends))
    assert one != other


def test_a_script_that_our_font_lacks_is_set_whole_in_one_that_has_it():
    latin, hebrew, *_ = fonts.split_runs(fonts.font(16), "Ana שלום לך")[0]
    need(hebrew.file != latin.file, "no font with Hebrew is installed")
    assert hebrew.text == "שלום לך"
