"""Lays out and paints a page of each style: its title, menu, content and hints."""

from math import inf
from typing import NamedTuple

from ecs_tetris.app.ui.scene import Page
from ecs_tetris.window.paint import hints, logo
from ecs_tetris.window.paint.canvas import Align, Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.forms import (
    chips,
    content,
    menu,
    parts,
    progress,
    results,
    study,
    style,
    tiles,
)
from ecs_tetris.window.paint.forms.about import paint_about
from ecs_tetris.window.paint.forms.cards import CardsPainter
from ecs_tetris.window.paint.forms.lists import ListPainter
from ecs_tetris.window.paint.forms.lobby import paint_lobby
from ecs_tetris.window.paint.geometry import BLACK, Box, clamp

_SLIDE = 3.0
_HINT = 0.8
_NOTE_LINE = 1.3
_LARGEST_ROWS = 1.25
_TIGHT_MENU = 15
"""A dialog's menu shrinks to this many ems if its content needs the room."""


class Body(NamedTuple):
    """A page's body is made of two outer boxes, for the menu and for the content."""

    rows: Box | None
    content: Box | None

    @property
    def bottom(self) -> float:
        return max((box.bottom for box in self if box), default=0)


class PagePainter:
    """Paints pages, and remembers how far the menu is scrolled."""

    def __init__(self) -> None:
        self.places: style.Places = []
        self.scroll_limit = 0
        self.track: Box | None = None
        """The pointer finds the last page's chart here."""
        self._first = 0
        self._cards = CardsPainter()
        self._list = ListPainter()

    def paint(
        self, canvas: Canvas, window: Box, em: float, page: Page, boards: bool, floor: float = inf
    ) -> Box | None:
        """Returns the room left for boards beside the page. A dialog keeps above `floor`."""
        self.places, self.scroll_limit, self.track = [], 0, None
        theme, over = canvas.theme, page.style == "dialog"
        if over and not page.lead:
            canvas.fill(window, theme.background, 0.7 * (1 - page.slide))
        room = window.inset(clamp(window.width * 0.035, 0.5 * em, 2 * em), 0.8 * em)
        room = room.centred(min(room.width, style.WIDEST * em), room.height)
        if lines := len(hints.lines_of(page.hints, _HINT * em, room.width)):
            room = room.trim(bottom=lines * hints.PITCH * _HINT * em + 0.5 * em)
        covered = clamp(room.bottom - floor, 0, room.height * 0.45)
        with canvas.shifted(round(page.slide * _SLIDE * em), 0):
            beside = self._body_of(canvas, room.trim(bottom=covered), em, page, boards)
        foot = Box(room.x, room.bottom + 0.6 * em, room.width, 0)
        if over and lines and not page.lead:
            canvas.layer(hints.paint_plate, foot, _HINT * em, page.hints)
        canvas.layer(hints.paint_lines, foot, _HINT * em, page.hints)
        if page.confetti is not None:
            canvas.layer(results.paint_confetti, window, em, page.confetti)
        return beside

    def _body_of(
        self, canvas: Canvas, room: Box, em: float, page: Page, boards: bool
    ) -> Box | None:
        if page.style == "dialog" and not page.lead:
            self._dialog(canvas, room, em, page)
            return None
        corners = chips.paint_corners(canvas, room, em, page)
        if page.style == "home":
            sign, room = style.top_of(room, min(room.height * 0.24, room.width / 5))
            canvas.layer(logo.paint_logo, sign.inset(sign.width * 0.12, sign.height * 0.2))
        else:
            room = style.paint_head(canvas, room, em, page.title, page.subtitle)
        if page.style in ("home", "tiles"):
            self.places = tiles.paint_tiles(canvas, room, em, page) + corners
        elif page.style == "cards":
            self.places = self._cards.paint(canvas, room, em, page)
        elif page.style == "progress":
            self.places = progress.paint_progress(canvas, room, em, page)
        elif page.style == "lobby":
            self.places = paint_lobby(canvas, room, em, page)
        elif page.study:
            self.places, self.track = study.paint_study(canvas, room, em, page, page.study)
        elif page.style == "list":
            self.places = self._list.paint(canvas, room, em, page)
            self.scroll_limit = self._list.scroll_limit
        elif page.lead and all(row.form == "chip" for row in page.rows):
            self.places, self.scroll_limit = results.paint_results(canvas, room, em, page)
        else:
            return self._page(canvas, room, em, page, boards)
        return None

    def _page(self, canvas: Canvas, room: Box, em: float, page: Page, boards: bool) -> Box | None:
        beside = None
        if boards and room.width > room.height * 0.9:
            beside = room.trim(left=room.width * 0.54 + style.GAP * em)
            room = room.trim(right=room.width * 0.46)
        elif boards:
            beside = room.trim(top=room.height * 0.6)
            room = room.trim(bottom=room.height * 0.4)
        elif page.rows and not page.content and room.width > 44 * em:
            about = room.trim(left=room.width * 0.6)
            paint_about(canvas, about, em, page)
            rows = room.trim(right=about.width + style.GAP * em)
            # A short menu is set larger, to fill more of its card.
            spare = _inside(rows, em).height / (menu.height_of(page.rows, em) + 2 * em)
            size = int(em * clamp(spare, 1, _LARGEST_ROWS))
            self._fill_body(canvas, Body(rows, None), size, page, cards=True)
            blank = _inside(rows, em).trim(top=menu.height_of(page.rows, size) + em)
            if blank.height > 6 * em:
                canvas.layer(parts.paint_heap, style.bottom_of(blank, 12 * em)[0])
            return None
        note = (0.6 + _NOTE_LINE * (2 if room.width > 30 * em else 3)) * em if page.rows else 0
        under, room = style.bottom_of(room, note)
        body = _body(room, em, page)
        if not (body.rows and body.content) or body.rows.y == body.content.y:
            body = Body(*(box and box._replace(height=room.height) for box in body))
        self._fill_body(canvas, body, em, page, cards=True)
        under = under._replace(y=max(body.bottom, room.y))
        _note(canvas, under.trim(0.3 * em, 0.6 * em, 0.3 * em), em, page, "<")
        return beside

    def _dialog(self, canvas: Canvas, room: Box, em: float, page: Page) -> None:
        theme, pad = canvas.theme, 0.6 * em
        plain = font(em * 0.95)
        title = (
            style.large(em) if len(page.title) < 12 and room.height > 26 * em else style.title(em)
        )
        head = title.size * 1.7
        rows, words = menu.width_of(page.rows, em), content.width_of(page.content, em)
        wanted = max(rows, words, title.width(page.title), 15 * em)
        wanted = max(wanted, min(plain.width(page.subtitle), 26 * em)) + 3 * em
        # The note goes under the card, which so keeps its size whichever row is selected.
        above = room.trim(bottom=2.2 * em)
        for width in (wanted, wanted + rows + 2 * em, 2 * wanted + rows):
            inner = above.centred(min(width, room.width - 2 * pad), above.height - 2 * pad)
            subtitle = plain.wrap(page.subtitle, inner.width)[:3] if page.subtitle else ()
            heading = head + 1.4 * len(subtitle) * em
            space = inner.trim(top=heading)
            body = _body(space, em, page, stack=width == wanted)
            if _shows_all(body, em, page):
                break
        else:
            body = _body(space, em, page, widest_menu=_TIGHT_MENU * em)
        inner = inner.centred(inner.width, max(body.bottom - space.y, 0) + heading)
        card = inner.inset(-pad)
        canvas.halo(card, BLACK, 2 * em, 0.25 if canvas.light else 0.6)
        canvas.card(card, em * 0.9)
        title = title.shrink(page.title, inner.width - em)
        canvas.text(inner._replace(height=head + 0.2 * em), page.title, title, theme.text, "^")
        lines_box = inner.trim(top=head - 0.3 * em)._replace(height=3 * round(plain.size * 1.45))
        style.paint_prose(canvas, lines_box, plain, page.subtitle, "^")
        rise = inner.y + heading - space.y
        body = Body(*(box and box._replace(y=box.y + rise) for box in body))
        self._fill_body(canvas, body, em, page, cards=False)
        if page.note:
            face = font(em * 0.88)
            lines = face.wrap(page.note, room.width - 2 * em)[:2]
            width, height = max(map(face.width, lines)) + 2 * em, _NOTE_LINE * em * len(lines)
            plate = Box(room.centre - width / 2, card.bottom + 0.7 * em, width, height)
            canvas.card(plate.inset(0, -0.25 * em), em * 0.5)
            _note(canvas, plate.inset(0.5 * em, 0), em, page, "^")

    def _fill_body(self, canvas: Canvas, body: Body, em: float, page: Page, cards: bool) -> None:
        for box in body:
            if box and cards:
                canvas.layer(Canvas.card, box, style.RADIUS * em, style.OPACITY)
        if body.content:
            box, size = _inside(body.content, em), em
            if cards:
                box, size = _headline(canvas, box, em, page)
            canvas.layer(content.paint_content, box, size, page.content, page.scroll)
            self.scroll_limit = content.scroll_limit(box, size, page.content)
            if cards:
                used = content.height_of(page.content, size, box.width, box.height)
                blanks = [box.trim(top=used + em)]
                if body.rows:
                    rows = menu.height_of(page.rows, em) + style.GAP * em
                    blanks.append(_inside(body.rows, em).trim(top=rows))
                _adorn(canvas, [blank for blank in blanks if blank.height > 6 * em], em, page)
        if body.rows:
            box = body.rows.inset(style.PAD * em)
            self._first = menu.first_shown(page.rows, page.selected, self._first, em, box.height)
            self.places = menu.paint_menu(canvas, box, em, page.rows, page.selected, self._first)


def _body(room: Box, em: float, page: Page, stack: bool = False, widest_menu: float = inf) -> Body:
    """Puts the content beside the menu if both fit, and above it if not."""
    pad, gap = 2 * style.PAD * em, style.GAP * em
    rows = menu.height_of(page.rows, em) + pad

    def words(width: float, limit: float) -> float:
        return min(content.height_of(page.content, em, width - pad, limit - pad) + pad, limit)

    def whole_rows(limit: float) -> float:
        pitch = round(menu.PITCH * em)
        return rows if rows <= limit else max((limit - pad) // pitch, 1) * pitch + pad

    if not page.content:
        return Body(room._replace(height=whole_rows(room.height)) if page.rows else None, None)
    if not page.rows:
        return Body(None, room._replace(height=words(room.width, room.height)))
    narrow = clamp(menu.width_of(page.rows, em) + pad, 11 * em, widest_menu)
    if not stack and room.width >= min(narrow, 22 * em) + gap + 16 * em:
        # The split depends on the menu alone, so it holds still as the content follows the cursor.
        left = clamp(narrow, room.width * 0.27, min(room.width * 0.55, room.width - gap - 16 * em))
        right = room.trim(left=left + gap)
        tall = max(words(right.width, room.height), whole_rows(room.height))
        return Body(Box(room.x, room.y, left, tall), right._replace(height=tall))
    least = min(rows, max(room.height * 0.45, room.height - gap - words(room.width, room.height)))
    upper = room._replace(height=words(room.width, max(room.height - gap - least, pad)))
    if not stack and rows > room.height * 0.7:
        # A long menu holds still here too, unless the content needs more than its usual share.
        upper = upper._replace(height=max(upper.height, room.height * 0.3))
    lower = room.trim(top=upper.height + (0 if stack else gap))
    return Body(lower._replace(height=whole_rows(lower.height + 1)), upper)


def _shows_all(body: Body, em: float, page: Page) -> bool:
    """Says whether the content needs no scrolling."""
    if not body.content:
        return True
    box = _inside(body.content, em)
    return content.height_of(page.content, em, box.width, box.height) <= box.height + 1


def _inside(card: Box, em: float) -> Box:
    return card.inset(style.PAD * em)


def _headline(canvas: Canvas, box: Box, em: float, page: Page) -> tuple[Box, float]:
    """Paints the headline where there is room. Returns the box and the size for the content."""
    for size in (1.3 * em, 1.15 * em, em):
        head, rest = style.top_of(box.inset(0.5 * em, 0), 5 * em if page.headline else 0)
        if content.height_of(page.content, size, rest.width, inf) <= rest.height:
            face = style.large(em).shrink(page.headline, head.width - em, 0.4)
            canvas.text(head.trim(left=0.5 * em), page.headline, face, canvas.theme.text)
            return rest, size
    return box, em


def _adorn(canvas: Canvas, blanks: list[Box], em: float, page: Page) -> None:
    """Paints the page's picture in the largest blank, and a faint heap in any other."""
    for index, blank in enumerate(sorted(blanks, key=lambda box: -box.width * box.height)):
        if index:
            canvas.layer(parts.paint_heap, blank.trim(top=blank.height * 0.3))
        else:
            canvas.layer(parts.paint_staged, blank, em, page.picture)


def _note(canvas: Canvas, box: Box, em: float, page: Page, align: Align) -> None:
    style.paint_prose(canvas, box, style.small(em), page.note, align)
