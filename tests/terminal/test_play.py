"""Whole games, played in a pseudo-terminal."""

import re

import pytest

from tests.effort import mostly_slow
from tests.formats.test_tetrio_settings import write_export
from tests.terminal.booth import AT_ONCE, GAME, LEFT, RIGHT, UP, Booth

pytestmark = pytest.mark.process

PLAY = ("play", "--terminal", *AT_ONCE)
COLOUR = re.compile(r"\x1b\[[\d;]*(?:[34]\d|9[0-7])[\d;]*m")


def floor_is(booth, *rows):
    booth.until(lambda: [row.replace(":", ".") for row in booth.well()[-len(rows) :]] == list(rows))


def test_a_game_is_played_paused_restarted_and_quit_without_pyglet():
    check = "assert not [name for name in sys.modules if name.startswith('pyglet')]"
    script = f"import sys; from ecs_tetris.cli import main; s = main(); {check}; sys.exit(s)"
    with Booth(*PLAY, "--queue", "IOIT", program=(GAME[0], "-c", script)) as booth:
        booth.see("NEXT")
        assert all(word in booth.text for word in ("HOLD", "Score", "Marathon", "Hard drop"))
        booth.type(LEFT * 3, " ", " ", RIGHT * 3)
        floor_is(booth, "....##....", "######....")
        column, row = booth.find("┗━")
        assert booth.cell(column + 1, row - 1).fg != booth.cell(column + 9, row - 1).fg
        booth.type(" ")
        floor_is(booth, "..........", "....##....")
        booth.type("p")
        booth.see("Paused")
        assert "█" not in booth.text
        booth.type("p", "r")
        floor_is(booth, "..........")
        booth.type("q")
        booth.see("Quit this game?")
        booth.type("\x1b")
        booth.until(lambda: "Quit this game?" not in booth.text)
        booth.type("q", "\r")
        assert booth.ended() == 0
        assert booth.restored


def test_a_name_is_typed_after_the_game_and_shows_in_the_table():
    with Booth(*PLAY) as booth:
        booth.see("NEXT")
        booth.type(" " * 30)
        booth.see("Game over")
        booth.type("n")
        booth.see("accept")
        booth.type("\x7f" * 16, "Zo", b"\xff", "ë", b"\xc3 ", "\x1b[?99;1x", "q")
        booth.see("Zoë q")
        booth.type("桜", "\r", "h")
        booth.see("Date")
        assert re.search("1 +Zoë q桜", booth.text)


@pytest.mark.parametrize(
    ("keyboard", "left_and_turn", "shown"),
    mostly_slow(
        [("auto", "фя", "Z"), ("azerty", "qw", "W"), ("auto", "\x1b[113::97u\x1b[119::122u", "W")]
    ),
)
def test_the_default_keys_keep_their_places_on_other_layouts(keyboard, left_and_turn, shown):
    words = (*PLAY, "--queue", "T", "--set", f"player.keyboard={keyboard}")
    with Booth(*words, modern="\x1b" in left_and_turn) as booth:
        booth.see("NEXT")
        booth.type(left_and_turn, " ")
        floor_is(booth, "...#......", "..##......", "...#......")
        booth.see(f"{shown} Turn left")


def test_only_the_cells_that_change_are_written():
    with Booth(*PLAY, "--queue", "O") as booth:
        floor_is(booth, "..........")
        booth.until(lambda: "GO" not in booth.text and "0:00.0" not in booth.text)
        whole, booth.output = len(booth.output), ""
        booth.type(LEFT)
        booth.until(lambda: booth.well()[-1] == "...::.....")
        assert "NEXT" not in booth.output and "┃" not in booth.output
        assert len(booth.output) < whole / 3


@pytest.mark.parametrize(
    ("env", "coloured"),
    mostly_slow(
        [
            ({"NO_COLOR": "1"}, False),
            ({"TERM": "vt100"}, False),
            ({"LC_ALL": "C"}, True),
            ({"LANG": "C"}, True),
        ]
    ),
)
def test_without_colour_or_unicode_the_squares_are_letters(env, coloured):
    with Booth(*PLAY, "--queue", "TI", "--set", "look.legend=false", env=env) as booth:
        booth.see("NEXT")
        booth.type(" ")
        floor_is(booth, "....T.....", "...TTT....")
        assert booth.output.isascii()
        assert bool(COLOUR.search(booth.output)) == coloured


def test_a_small_terminal_pauses_and_says_what_it_needs():
    with Booth(*PLAY, "--queue", "O") as booth:
        booth.see("NEXT")
        booth.resize(60, 15)
        booth.see("It needs 40x22 and has 60x15")
        booth.type("p", " ")
        booth.resize(39, 22)
        booth.see("has 39x22")
        booth.resize(40, 22)
        booth.see("Paused")
        booth.type("p")
        booth.until(lambda: booth.well()[-1] == "....::....")


def test_a_held_key_shifts_by_itself_where_releases_are_reported():
    with Booth(*PLAY, "--queue", "OOI", modern=True) as booth:
        booth.see("NEXT")
        booth.type(LEFT)
        booth.until(lambda: booth.well()[-1] == "::........")
        space = "\x1b[32;;32u", "\x1b[32;1:2;32u" * 5, "\x1b[32;1:3u"
        booth.type("\x1b[1;1:3D", *space)
        booth.until(lambda: booth.well()[-3:] == ["..........", "##..::....", "##..::...."])
        booth.type("\x1b[O")
        booth.see("Paused")
        column, row = booth.find("Restart")
        booth.type(f"\x1b[<0;{column + 1};{row + 1}M", f"\x1b[<0;{column + 1};{row + 1}m")
        booth.until(lambda: booth.well()[-1] == "....::....")


def test_elsewhere_each_repeat_of_the_terminal_is_one_step():
    with Booth(*PLAY, "--queue", "O", mute=True) as booth:
        booth.see("NEXT")
        booth.type(LEFT, "a")
        booth.see("0:01.")
        assert booth.well()[-1] == "..::......"


def test_a_paste_is_text_and_not_keys():
    with Booth("play", "practice", "--terminal", *AT_ONCE) as booth:
        booth.see("NEXT")
        booth.type("\x1b[200~v115@bhI8KeAgH\x1b[201~")
        floor_is(booth, "#########.")


def test_two_players_share_80_by_24():
    with Booth(*PLAY, "--opponent", "human", "--queue", "I") as booth:
        booth.until(lambda: booth.text.count("NEXT") == 2)
        booth.type(UP, "\r", " ")
        booth.until(lambda: re.search("┃[ ·░]*████████[ ·░]*┃.*┃[ ·░]*██[ ·░]*┃", booth.text))


def test_with_no_display_the_game_says_so_and_plays_here():
    with Booth() as booth:
        booth.see("High scores")
        assert "no display" in booth.text
        booth.type("q")
        assert booth.ended() == 0


def test_a_game_that_was_cut_off_can_be_continued():
    with Booth(*PLAY, "--queue", "I") as booth:
        booth.see("NEXT")
        booth.type(" ")
        floor_is(booth, "...####...")
        booth.hang_up()
        assert booth.process.wait(60) == 0
    with Booth(*AT_ONCE) as booth:
        booth.see("Continue")
        booth.type("c")
        floor_is(booth, "...####...")


def test_the_pasted_path_of_a_file_opens_it(tmp_path):
    path = write_export(tmp_path / "my config.ttc")
    with Booth("play", "--terminal", *AT_ONCE) as booth:
        booth.see("NEXT")
        booth.type(f"\x1b[200~'{path}' \x1b[201~")
        booth.see("Import these settings?")
