"""The cases in fumen.jsonl were written and read by the reference library, tetris-fumen."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

from components import Placed, Position
from ecs_tetris import Game, UserError
from ecs_tetris.formats.fumen import MAX_PAGES, Page, decode, encode, is_fumen, page_of
from ecs_tetris.formats.fumen.digits import spell
from tests.wine import import_unless_wine_cannot

LINES = Path(__file__).with_name("fumen.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
every_case = pytest.mark.parametrize("case", CASES, ids=[case["tag"] for case in CASES])
HI = "v115@bhD8Pe1QYCAIuBAA"


def flat(kind, left):
    cells = {"I": [(0, 0), (1, 0), (2, 0), (3, 0)], "O": [(0, 0), (0, 1), (1, 0), (1, 1)]}[kind]
    return Placed(kind, 0, tuple((x + left, y) for x, y in cells))


def as_rumen_reads(text):
    """Each page as its board, waiting row, cells and comment."""
    found = []
    for page in import_unless_wine_cannot("rumen").parse(text):
        *rows, garbage = ("".join(".ILOZTJSG"[cell] for cell in row) for row in page.to_matrix())
        while rows and not rows[0].strip("."):
            del rows[0]
        cells = sorted((x, 22 - y) for x, y in page.flag.positions() or ())
        found.append((tuple(rows), garbage, cells, page.notes))
    return found


def as_we_read(pages):
    return [
        (p.board, p.garbage, sorted(p.piece.cells if p.piece else ()), p.comment) for p in pages
    ]


@every_case
def test_a_fumen_decodes_as_the_reference_does(case):
    found = [
        {
            "board": list(page.board),
            "comment": page.comment,
            "piece": page.piece
            and {"kind": page.piece.kind, "cells": [list(cell) for cell in page.piece.cells]},
        }
        for page in decode(case["fumen"])
    ]
    assert found == case["pages"]


@every_case
def test_pages_encode_to_the_very_digits_that_the_reference_wrote(case):
    digits = case["fumen"].partition("115@")[2].partition("&")[0]
    assert encode(decode(case["fumen"])) == f"v115@{digits}"


@every_case
def test_rumen_reads_what_we_write(case):
    pages = decode(case["fumen"])
    assert as_rumen_reads(encode(pages)) == as_we_read(pages)


@pytest.mark.parametrize("kind", "IJLOSTZ")
@pytest.mark.parametrize("rotation", range(4))
def test_every_piece_in_every_rotation_is_where_rumen_finds_it(kind, rotation):
    with Game(queue=kind) as game:
        game.step(200)
        for _ in range(rotation):
            game.tap("cw")
        game.step()
        cells = tuple(map(tuple, game.state()["piece"]["cells"]))
    pages = [Page(piece=Placed(kind, rotation, cells))]
    assert decode(encode(pages)) == pages
    assert as_rumen_reads(encode(pages)) == as_we_read(pages)


def test_a_page_locks_then_clears_then_rises_then_mirrors():
    first = Page(
        ("L.........", "GGGGGG...."), flat("I", 6), garbage="SS.ZZZZZZZ", rise=True, mirror=True
    )
    # One page, then one that stores no change.
    text = encode([first]) + "vhAAAA"
    assert decode(text)[1] == Page((".........L", "ZZZZZZZ.SS"))
    assert as_rumen_reads(text) == as_we_read(decode(text))


@pytest.mark.parametrize(
    ("quiz", "placed", "after"),
    [
        ("#Q=[](I)OT", "I", "#Q=[](O)T"),
        ("#Q=[I](O)T", "I", "#Q=[O](T)"),
        ("#Q=[](O)IT", "I", "#Q=[O](T)"),
        ("#Q=[S](O)IT", "I", "#Q=[S](O)IT"),
        ("#Q=[S](I)", "I", "#Q=[](S)"),
        ("#Q=[](I)", "I", ""),
        ("#Q=[](I);#Q=[](T)S", "I", "#Q=[](T)S"),
        ("#Q=nonsense", "I", "#Q=nonsense"),
    ],
)
def test_a_quiz_uses_up_the_piece_that_was_locked(quiz, placed, after):
    text = encode([Page(piece=flat(placed, 0), comment=quiz)]) + "vhAAAA"
    assert decode(text)[1].comment == after


def test_a_quiz_gives_hold_and_queue():
    page = Page(("GG........",), flat("O", 4), "#Q=[S](t) IO ;good luck")
    assert page.position() == Position(("GG........",), "TIO", "S")


def test_without_a_quiz_the_piece_of_the_page_comes_first():
    assert decode(HI)[0].position() == Position(("GGGG......",), "T")


def test_a_board_goes_out_with_its_pieces_and_comes_back():
    text = encode([page_of(["T*........"], 10, "IOL", "Z")])
    assert decode(text)[0].position() == Position(("TG........",), "IOL", "Z")


def test_pieces_that_a_fumen_has_no_letter_for_are_left_out():
    assert page_of([], 10, "TPU").comment == page_of([], 10, "t").comment == ""


@pytest.mark.parametrize(("board", "width"), [([], 16), (["G........."] * 24, 10)])
def test_a_board_that_does_not_fit_is_refused(board, width):
    with pytest.raises(UserError, match="10 wide and up to 23 high"):
        page_of(board, width)


@pytest.mark.parametrize(
    "text",
    [
        f"  {HI}\r\n",
        f"{HI[:9]}\n {HI[9:]}",
        f"https://example.org/?{quote(HI)}&lng=en",
        f"https://example.org/?D{HI[1:]}#top",
        f"look at v110@this and then {HI}",
        f"<https://example.org/?{HI}>",
        f"<https://example.org/?{HI}> try this",
        f"https://example.org/?{HI} try this",
        f"[this](https://example.org/?{HI})is good",
        f"{HI}\nWhat would you do?",
        f"{HI}, or not",
        f"{HI}.",
        f"{HI}です",
        f"{HI} https://example.org/another/long/link",
    ],
)
def test_a_fumen_is_found_however_it_was_copied(text):
    assert is_fumen(text)
    assert decode(text) == decode(HI)


def test_version_110_has_two_rows_fewer():
    assert decode("v110@7eAA4G") == [Page()]
    # A grey square in the bottom left corner, and a T that rests beside it.
    runs = [8 * 220 + 199, 16 * 220, 8 * 220 + 18]
    digits = "".join(spell(run, 2) for run in runs) + spell((204 * 4 + 2) * 8 + 5, 3)
    (page,) = decode(f"v110@{digits}")
    assert page.board == ("G.........",)
    assert sorted(page.piece.cells) == [(3, 0), (4, 0), (4, 1), (5, 0)]


def test_rows_of_text_are_no_fumen():
    assert not is_fumen("GG......../TTT.IIII..")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("v105@7eEfBAA", "older version, v105"),
        (f"{HI}!{HI[5:]}", "'!' is not one of its digits"),
        (f"{HI}?\nbhD", "cut off"),
        (f"<{HI[:-1]}>", "'>' is not one of its digits"),
        ("v120@vhAAgH", "unknown version, v120"),
        ("https://example.org/abc", "no fumen here"),
        ("v115@", "cut off"),
        (HI[:-1], "cut off"),
        ("v115@vhA!gH", "'!' is not one of its digits"),
        ("v115@Aevh", "too many cells"),
        ("v115@vDAgH", "no colour"),
        ("v115@vhARgH", "outside the board"),
        ("v115@" + "A" * 500_000, "too long: 500,005 characters"),
        (encode([Page()] * (MAX_PAGES + 1)), "too long: over 2,000 pages"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_fumen_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        decode(text)


def test_a_comment_too_long_to_store_is_refused():
    with pytest.raises(UserError, match="4095"):
        encode([Page(comment="é" * 1366)])
