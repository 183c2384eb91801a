"""Whatever is pasted gives pages that can be played and written again, or a clear refusal."""

import string

from hypothesis import given
from hypothesis import strategies as st

from ecs_tetris import UserError
from ecs_tetris.formats.fumen import Page, decode, encode
from ecs_tetris.game import rules_for, start
from tests.formats.test_fumen import CASES, as_rumen_reads, as_we_read

DIGITS = string.ascii_letters + string.digits + "+/"
rows = st.text("..ILOZTJSG", min_size=10, max_size=10)
pieces = [page.piece for case in CASES for page in decode(case["fumen"])]
pages = st.builds(
    Page,
    board=st.lists(rows.filter(lambda row: row.strip(".")), max_size=23).map(tuple),
    piece=st.sampled_from(pieces),
    comment=st.text(max_size=20).filter(lambda text: not text.startswith("#Q=")),
    garbage=rows,
    lock=st.booleans(),
    rise=st.booleans(),
    mirror=st.booleans(),
)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(CASES))["fumen"]
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        patch = draw(st.text(DIGITS, max_size=3) | st.text(max_size=2))
        text = text[:at] + patch + text[at + draw(st.integers(0, 3)) :]
    return text


@given(damaged() | st.text(DIGITS).map("v115@".__add__) | st.text())
def test_any_text_is_read_or_refused(text):
    try:
        found = decode(text)
    except UserError as error:
        assert ";" in str(error), "a refusal names a cause, then a remedy"
        return
    assert decode(encode(found)) == found
    with start(rules_for("marathon", (), {}), 1, found[0].position()) as game:
        assert tuple(game.state()["board"]) == found[0].board


@given(st.lists(pages, min_size=1, max_size=4))
def test_any_pages_come_back_from_us_and_from_rumen(written):
    text = encode(written)
    assert decode(text) == written
    assert as_rumen_reads(text) == as_we_read(written)
