"""Lays out and paints a page of each style: its title, menu, content and hints."""

from math import inf
from typing import NamedTuple

from ecs_tetris.app.ui.scene import Page
from ecs_tetris.window.paint import content, hints, logo, menu
from ecs_tetris.window.paint.canvas import Align, Canvas
from ecs_tetris.window.paint.fonts import Font, font
from ecs_tetris.window.paint.geometry import BLACK, Box, clamp

_PAD = 0.7
_GAP = 1.0
_HINT = 0.8
_NOTE_LINE = 1.3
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
        self.places: menu.Places = []
        self.scroll_limit = 0
        self._first = 0

    def paint(
        self, canvas: Canvas, window: Box, em: float, page: Page, boards: bool, floor: float = inf
    ) -> Box | None:
        """Returns the room left for boards beside the page. A dialog keeps above `floor`."""
        self.places, self.scroll_limit = [], 0
        if page.style == "dialog":
            canvas.fill(window, canvas.theme.background, 0.55)
        room = window.inset(clamp(window.width * 0.035, 0.5 * em, 2 * em), 0.8 * em)
        if lines := len(hints.lines_of(page.hints, _HINT * em, room.width)):
            room = room.trim(bottom=lines * hints.PITCH * _HINT * em + 0.5 * em)
        beside = None
        if page.style == "dialog":
            covered = clamp(room.bottom - floor, 0, room.height * 0.45)
            self._dialog(canvas, room.trim(bottom=covered), em, page)
        elif page.style == "home":
            self._home(canvas, window, room, em, page)
        else:
            beside = self._page(canvas, room, em, page, boards)
        foot = Box(room.x, room.bottom + 0.6 * em, room.width, 0)
        if page.style == "dialog" and lines:
            canvas.fill(window.trim(top=foot.y - 0.5 * em), canvas.theme.background, 0.92)
        canvas.layer(hints.paint_lines, foot, _HINT * em, page.hints)
        return beside

    def _home(self, canvas: Canvas, window: Box, room: Box, em: float, page: Page) -> None:
        canvas.layer(logo.paint_stacks, window)
        width = min(room.width, 34 * em)
        room = room.centred(min(room.width, 42 * em if page.content else 19 * em), room.height)
        heading = width / logo.ASPECT + em * (3.6 if page.subtitle else 1.7)
        note = 2.2 * em
        # The print is as large as shows the whole menu.
        fitting = (room.height - heading - note) / (menu.PITCH * len(page.rows) + 2 * _PAD)
        large = clamp(int(fitting - 0.25), em * 0.8, em * 1.12)
        body = _body(room.trim(top=heading, bottom=note), large, page)
        top = room.y + max(room.bottom - note - max(body.bottom, room.y + heading), 0) * 0.5
        sign = Box(room.centre - width / 2, top + 0.5 * em, width, width / logo.ASPECT)
        canvas.layer(logo.paint_logo, sign)
        under = Box(sign.x, sign.bottom + 0.8 * em, width, 1.6 * em)
        face = font(em).shrink(page.subtitle, width)
        canvas.text(under, page.subtitle, face, canvas.theme.muted, "^")
        body = _body(room.trim(top=top - room.y + heading, bottom=note), large, page)
        self._fill_body(canvas, body, large, page, cards=True)
        _note(canvas, Box(sign.x, body.bottom + 0.6 * em, width, note - 0.4 * em), em, page, "^")

    def _page(self, canvas: Canvas, room: Box, em: float, page: Page, boards: bool) -> Box | None:
        theme, beside = canvas.theme, None
        widest = 64 if boards else 58 if page.content else 40
        room = room.centred(min(room.width, widest * em), room.height)
        title = font(em * 1.9, "ExtraBold").shrink(page.title, room.width)
        canvas.text(room._replace(height=3.2 * em), page.title, title, theme.text)
        room = room.trim(top=3.1 * em)
        room = _lines(canvas, room, font(em * 0.95), page.subtitle, "<").trim(top=0.6 * em)
        if boards and room.width > room.height * 0.9:
            beside = room.trim(left=room.width * 0.6 + em)
            room = room.trim(right=room.width * 0.4)
        elif boards:
            beside = room.trim(top=room.height * 0.6)
            room = room.trim(bottom=room.height * 0.4)
        note = (0.6 + _NOTE_LINE * (2 if room.width > 30 * em else 3)) * em if page.rows else 0
        body = _body(room.trim(bottom=note), em, page)
        self._fill_body(canvas, body, em, page, cards=True)
        under = Box(room.x, max(body.bottom, room.y) + 0.6 * em, room.width, 0)
        under = under._replace(height=room.bottom - under.y).inset(0.3 * em, 0)
        _note(canvas, under, em, page, "<")
        return beside

    def _dialog(self, canvas: Canvas, room: Box, em: float, page: Page) -> None:
        theme, pad = canvas.theme, 0.6 * em
        title, plain = font(em * 1.7, "ExtraBold"), font(em * 0.95)
        rows, words = menu.width_of(page.rows, em), content.width_of(page.content, em)
        wanted = max(rows, words, title.width(page.title), 15 * em)
        wanted = max(wanted, min(plain.width(page.subtitle), 26 * em)) + 3 * em
        # The note goes under the card, which so keeps its size whichever row is selected.
        above = room.trim(bottom=2.2 * em)
        for width in (wanted, wanted + rows + 2 * em, 2 * wanted + rows):
            inner = above.centred(min(width, room.width - 2 * pad), above.height - 2 * pad)
            subtitle = plain.wrap(page.subtitle, inner.width)[:3] if page.subtitle else ()
            heading = (3.2 + 1.4 * len(subtitle)) * em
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
        canvas.text(inner._replace(height=3.4 * em), page.title, title, theme.text, "^")
        _lines(canvas, inner.trim(top=2.9 * em), plain, page.subtitle, "^")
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
                canvas.layer(Canvas.card, box, em * 0.8, 0.85)
        if body.content:
            box = _inside(body.content, em)
            canvas.layer(content.paint_content, box, em, page.content, page.scroll)
            self.scroll_limit = content.scroll_limit(box, em, page.content)
        if body.rows:
            box = body.rows.inset(_PAD * em)
            self._first = menu.first_shown(page.rows, page.selected, self._first, em, box.height)
            self.places = menu.paint_menu(canvas, box, em, page.rows, page.selected, self._first)


def _body(room: Box, em: float, page: Page, stack: bool = False, widest_menu: float = inf) -> Body:
    """Puts the content beside the menu if both fit, and above it if not."""
    pad, gap = 2 * _PAD * em, _GAP * em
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
    return card.inset(_PAD * em)


def _lines(canvas: Canvas, room: Box, face: Font, text: str, align: Align, most: int = 3) -> Box:
    """Paints muted text from the top of the room. Returns what room is left."""
    lines = face.wrap(text, room.width) if text else ()
    for index, line in enumerate(lines[:most]):
        if index == most - 1:
            line = " ".join(lines[index:])
        box = room._replace(height=round(face.size * 1.45))
        canvas.text(box, line, face, canvas.theme.muted, align)
        room = room.trim(top=box.height)
    return room


def _note(canvas: Canvas, box: Box, em: float, page: Page, align: Align) -> None:
    most = max(int(box.height / (_NOTE_LINE * em) + 0.1), 1)
    _lines(canvas, box, font(em * 0.88), page.note, align, most)
