import io
from dataclasses import replace

import blessed
import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components import Badge, Overlay, SquareKind, Tile
from ecs_tetris.app.ui.scene import Board, Hint, OnCell, OnRow, OnTimeline, Page, Row, Scene, Table
from ecs_tetris.config import Modes
from ecs_tetris.config.themes import load_theme
from ecs_tetris.game import Game
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.terminal.display import Display
from ecs_tetris.terminal.paint import Capabilities, paint
from tests.window.scenes import KINDS, SCENES, lobby, match, solo, view

LOOK = LookSettings()
THEME = load_theme(LOOK)
RICH, PLAIN = Capabilities(256, True), Capabilities(0, False)


def painted(scene, size=(80, 24), capabilities=RICH, look=LOOK):
    return paint(
        SCENES.get(scene) if isinstance(scene, str) else scene, size, THEME, look, capabilities
    )


def lines(frame):
    return ["".join(text for text, _ in row) for row in frame.grid.rows]


def words(frame):
    return "\n".join(lines(frame))


def spot(frame, text):
    return next((line.index(text), y) for y, line in enumerate(lines(frame)) if text in line)


@pytest.mark.parametrize("name", SCENES)
def test_every_scene_paints_at_every_size_and_in_ascii(name):
    for size in [(1, 1), (20, 5), (40, 14), (40, 22), (80, 24), (133, 53)]:
        for capabilities in (RICH, PLAIN):
            frame = painted(name, size, capabilities)
            assert [len(row) for row in frame.grid.rows] == [size[0]] * size[1]
            assert capabilities.unicode or words(frame).isascii()
    assert painted(name).too_small == (name == "huge")


@pytest.mark.parametrize("mode", Modes(user=False).names())
def test_every_mode_fits_80_by_24_at_full_size_with_all_its_figures(mode):
    with Game(mode, seed=1) as game:
        shown = game.view()
    frame = painted(Scene("", (Board(shown, "Name"),), status="Status"))
    assert frame.fields[0][1][2:] == (2 * shown.width, shown.height)
    for text in (*(panel.title.upper() for panel in shown.panels), "Name", "Status"):
        assert text in words(frame)
    chosen = shown.hud.shown(shown.figures)
    assert all(f.label in words(frame) and f.value in words(frame) for f in chosen)
    assert not any(f.label in words(frame) for f in shown.figures if f not in chosen)


def test_badges_and_the_gap_to_the_best_run_are_written_out():
    with Game("sprint", seed=1) as game:
        shown = game.view()
    shown.badges.append(Badge("Combo", "3", "green"))
    text = words(painted(Scene("", (Board(shown, gap=Badge("PB", "-1.25", "green")),))))
    assert "COMBO 3" in text and "PB -1.25" in text


@pytest.mark.parametrize("name", ["solo", "duel", "arena", "coop", "huge", "replay", "home"])
def test_the_size_that_it_asks_for_is_the_least_that_will_do(name):
    asked = words(painted(name, (39, 5))).split("needs ")[1].split()[0]
    width, height = map(int, asked.split("x"))
    assert not painted(name, (width, height)).too_small
    assert (
        painted(name, (width - 1, height)).too_small
        and painted(name, (width, height - 1)).too_small
    )


def test_the_replay_of_the_largest_closed_board_still_fits():
    scene = replace(SCENES["arena"], status="Paused at", timeline=SCENES["replay"].timeline)
    frame = painted(scene)
    assert "━ Paused at ━" in lines(frame)[0] and "Score" in lines(frame)[22]
    assert "1:02 / 2:31" in lines(frame)[23]


def test_a_match_shows_the_tally_and_everybody():
    assert all(text in words(painted("duel")) for text in ("Ana 3 – 1 Bo", "YOU WIN", "3 wins"))
    crowded, roomy = painted("eight"), painted("eight", (120, 40))
    assert (len(crowded.fields), len(roomy.fields)) == (7, 8)
    assert "Also: مريم" in words(crowded) and "K.O." in words(roomy)


@pytest.mark.parametrize("people", [1, 9, 107])
def test_a_lobby_shows_its_code_its_chat_and_the_selected_person(people):
    frame = painted(lobby(people, 5 + people))
    assert "K7QXP" in words(frame) and "WWWW" in words(frame)
    assert OnRow(5 + people) in [row for _, row in frame.grid.places]


def test_a_pause_hides_the_squares_and_the_previews():
    assert "II" in words(painted("solo", capabilities=PLAIN))
    assert "II" not in words(
        painted(Scene("", (replace(solo(), covered=True),)), capabilities=PLAIN)
    )


def test_the_selected_row_is_always_in_sight():
    page = SCENES["settings"].page
    for index, row in enumerate(page.rows):
        if row.kind != "heading":
            frame = painted(Scene("", page=replace(page, selected=index)), (60, 16))
            assert f"▸ {row.label}" in words(frame)


def test_content_scrolls_to_its_end_and_to_a_highlighted_row():
    table = Table(tuple((f"row {number}.",) for number in range(50)))
    assert "row 49." in words(painted(Scene("", page=Page("", content=(table,), scroll=999))))
    assert painted(Scene("", page=Page("", content=(table,)))).grid.scroll_limit == 50 - 18
    marked = Page("", content=(replace(table, highlight=40),))
    assert "row 40." in words(painted(Scene("", page=marked)))


def test_a_mods_glyphs_overlays_and_fading_show_without_colour():
    kinds = KINDS | {"B": SquareKind("B", glyph="**"), "U": SquareKind("U", glyph="▒▒")}
    tiles = [Tile("B"), Tile("U"), Tile("T", 0.3), Tile("T", 0), Tile("T", outline="white")]
    shown = view(
        kinds=kinds,
        tiles={(x, 0): tile for x, tile in enumerate(tiles)},
        overlays=[Overlay("box", 8, 0, 50, 1)],
        meters=[],
    )
    assert "|**UUtt .[] . . .++++|" in words(
        painted(Scene("", (Board(shown),)), capabilities=PLAIN)
    )


def test_effects_can_be_switched_off():
    board = SCENES["busy"].boards[0]
    still = Scene("", (replace(board, view=replace(board.view, effects=[])),))
    calm = LookSettings(reduced_motion=True)
    assert painted(Scene("", (board,))).grid.rows != painted(still).grid.rows
    assert painted(Scene("", (board,)), look=calm).grid.rows == painted(still).grid.rows


def test_the_mouse_finds_rows_arrows_cells_and_the_timeline():
    menu, replay = painted("settings"), painted("replay")
    assert menu.target(*spot(menu, "Patterns")) == OnRow(3)
    assert menu.target(*spot(menu, "‹ 167")) == OnRow(1, -1)
    column, row = spot(replay, "┗")
    assert replay.target(column + 4, row - 3) == OnCell(0, 1, 2)
    assert replay.target(1, 23) == OnTimeline(0)
    assert replay.target(0, 0) is None


def everywhere(text):
    table = Table(((text, text),), (text, text), title=text)
    rows = (Row(text, text, "text", cursor=1), Row(text, text, "choice", mark=0, warning=text))
    board = Board(view(kinds={"I": SquareKind("I", glyph=text)}), text, text, text)
    page = Page(text, rows, 1, (text, table), text, text, style="dialog")
    others = (board, replace(board, small=True))
    return Scene(text, others, status=text, notices=(text,)), Scene(text, page=page)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("\x1b\x9b\x07\r\n\0\u202e\ud800[2J]a 桜\u0301") | st.characters()))
def test_no_text_can_carry_a_control_code_or_push_a_cell_out_of_place(text):
    for scene in everywhere(text):
        for row in painted(scene).grid.rows:
            line = "".join(cell for cell, _ in row)
            assert not any(c < " " or "\x7f" <= c < "\xa0" or c in "\u202e\ud800" for c in line)
            assert RICH.width(line) == 80


@pytest.fixture(scope="module")
def term():
    return blessed.Terminal("xterm-256color", io.StringIO(), force_styling=True)


def test_writing_only_the_changes_gives_the_same_screen_as_writing_it_all(term):
    display, screen = Display(term, 256), pyte.Screen(80, 24)
    for name in ("solo", "busy", "eight", "scores", "settings", "results"):
        frame, fresh = painted(name), pyte.Screen(80, 24)
        pyte.Stream(screen).feed(display.changes(frame.grid))
        pyte.Stream(fresh).feed(Display(term, 256).changes(frame.grid))
        assert screen.display == lines(frame)
        assert screen.buffer == fresh.buffer
        assert display.changes(painted(name).grid) == ""


def test_with_eight_colours_no_text_is_lost_in_its_background(term):
    screen = pyte.Screen(80, 24)
    for name in ("busy", "settings", "results"):
        pyte.Stream(screen).feed(
            Display(term, 8).changes(painted(name, capabilities=Capabilities(8, True)).grid)
        )
        cells = [cell for row in screen.buffer.values() for cell in row.values()]
        assert not [cell for cell in cells if cell.data.strip() and cell.fg == cell.bg]


def test_a_legend_that_is_shortened_keeps_a_key_of_each_player():
    board = replace(solo(), legend=(Hint("C / " + "X" * 80, "Hold", "RShift"),))
    assert "C | RShift Hold" in words(painted(Scene("", (board,))))


def test_a_scaled_cell_is_drawn_as_several_and_the_mouse_finds_it():
    with Game(
        "sprint", mods=["big"], board="..T..", queue="I", settings={"pieces.previews": 0}
    ) as game:
        frame = painted(Scene("", (Board(game.view()),)), capabilities=PLAIN)
    column, row = spot(frame, "TTTT")
    assert [line[column - 9 : column + 13] for line in lines(frame)[row : row + 3]] == [
        *["| . . . .TTTT . . . .|"] * 2,
        "+--------------------+",
    ]
    assert frame.target(column, row) == frame.target(column + 3, row + 1) == OnCell(0, 2, 0)


def test_the_inspectors_last_table_shows_however_long_the_others_are():
    long, events = Table((("system", "1.0"),) * 30), Table((("Event",),) * 8, title="Recent")
    scene = Scene("", (solo(),), inspector=(long, long, events))
    assert words(painted(scene)).count("Event") == 8


def test_a_list_that_is_too_wide_loses_its_last_columns_and_shows_the_rest_whole():
    entry = Row("", form="entry", cells=tuple(letter * 20 for letter in "abcd"))
    page = Page("", (entry,), 0, style="list", columns=Table((), tuple("ABCD")))
    shown = words(painted(Scene("", page=page)))
    assert "a" * 20 in shown and "c" * 20 in shown and "ddd" not in shown


@pytest.mark.parametrize("count", [6, 99])
def test_a_match_has_its_facts_in_words_and_the_target_always_shows(count):
    scene = match(count)
    scene = replace(scene, boards=(scene.boards[0], *reversed(scene.boards[1:])))
    shown = words(painted(scene))
    facts = ("TARGET", " ! ", "1 ON YOU", "ATTACK 9", "Ana ●○ ^^ · Tab: At random", "6 ·", "╋")
    assert [fact for fact in facts if fact not in shown] == []
    assert "Round 2 · match point: Ana · Ana knocked out Bo" in shown


def test_a_tile_that_is_cut_short_has_all_its_words_below_while_it_is_selected():
    detail = "The size of the board, and how it starts"
    rows = (Row("Playfield", form="tile", detail=detail, colour="blue"),) * 9
    text = words(painted(Scene("", page=Page("Rules", rows, 0, style="tiles"))))
    assert "the board,…" in text and detail in text


def test_a_card_that_is_switched_on_stands_out():
    rows = tuple(Row("Mod", value, "toggle", form="card") for value in ("on", "off"))
    frame = painted(Scene("", page=Page("Mods", rows, 0, style="cards")))
    on, off = (frame.grid.rows[y][x][1] for x, y in (spot(frame, "on"), spot(frame, "off")))
    assert on.bold and not off.bold
