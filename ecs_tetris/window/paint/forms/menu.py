"""Paints the rows of a menu. Sizes are in ems, the size of the page's ordinary text."""

from collections.abc import Sequence

from ecs_tetris.app.ui.scene import OnRow, Row
from ecs_tetris.config.themes import mix
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.forms import parts, style
from ecs_tetris.window.paint.forms.style import Places
from ecs_tetris.window.paint.geometry import WHITE, Box, clamp

PITCH = 2.3
_WARNING = 1.1
_PAD = 0.9
_ARROW = 1.5
_BAR = 6.0


def height_of(rows: Sequence[Row], em: float) -> float:
    return sum(round(em * (PITCH + _WARNING if row.warning else PITCH)) for row in rows)


def width_of(rows: Sequence[Row], em: float) -> float:
    """Returns the width that the rows need to show their labels whole, with room for values."""
    labels = max((font(em, "Bold").width(row.label) for row in rows), default=0)
    valued = any(row.value or row.kind in ("choice", "text") for row in rows)
    typed = any(row.kind == "text" for row in rows)
    return labels + em * (2 * _PAD + (19 if typed else 11.5 if valued else 1))


def first_shown(
    rows: Sequence[Row], selected: int | None, first: int, em: float, height: float
) -> int:
    """Scrolls from `first` as little as will show the selected row and leave no gap at the end."""
    if selected is not None and 0 <= selected < len(rows):
        headed = selected > 0 and rows[selected - 1].kind == "heading"
        first = min(first, selected - headed)
        while first < selected and height_of(rows[first : selected + 1], em) > height + 1:
            first += 1
    first = min(first, len(rows))
    while first > 0 and height_of(rows[first - 1 :], em) <= height + 1:
        first -= 1
    return first


def paint_menu(
    canvas: Canvas, box: Box, em: float, rows: Sequence[Row], selected: int | None, first: int
) -> Places:
    """Returns where the pointer finds each row and arrow, the arrows last."""
    whole = height_of(rows, em)
    if whole > box.height + 1:
        paint_scrollbar(canvas, box, em, height_of(rows[:first], em) / whole, box.height / whole)
        box = box.trim(right=0.6 * em)
    places: Places = []
    y = box.y
    for index, row in enumerate(rows[first:], start=first):
        place = Box(box.x, y, box.width, height_of([row], em))
        # A heading shows only with a row under it.
        needed = height_of(rows[index : index + 1 + (row.kind == "heading")], em)
        if y + needed > box.bottom + 1 and index > first:
            break
        places += paint_row(canvas, place, em, row, index, index == selected)
        y = place.bottom
    return places


def paint_row(canvas: Canvas, box: Box, em: float, row: Row, index: int, selected: bool) -> Places:
    canvas.layer(_row, box, em, row, selected)
    places = [] if row.kind == "heading" else [(box, OnRow(index))]
    if row.kind == "choice":
        arrow = (value := _value_box(box, em, row))._replace(width=(_ARROW + _PAD / 2) * em)
        places.append((arrow, OnRow(index, -1)))
        places.append((arrow._replace(x=value.right - _ARROW * em), OnRow(index, 1)))
    return places


def paint_scrollbar(canvas: Canvas, box: Box, em: float, start: float, share: float) -> None:
    width = max(round(em * 0.22), 2)
    track = Box(box.right - width, box.y, width, box.height)
    length = max(track.height * clamp(share), em)
    thumb = track._replace(y=min(track.y + track.height * start, track.bottom - length))
    canvas.fill(track, canvas.theme.frame, 0.2, width / 2)
    canvas.fill(thumb._replace(height=length), canvas.theme.muted, 0.8, width / 2)


def _value_box(place: Box, em: float, row: Row) -> Box:
    line = place._replace(height=round(PITCH * em)).inset(_PAD * em, 0)
    wanted = font(em * 0.95).width(row.value) + _BAR * em * (row.fraction is not None)
    if row.kind == "toggle":
        wanted = 2.3 * em
    elif row.kind == "choice":
        # A steady width keeps the arrows under the pointer as the value changes.
        wanted = max(wanted + 2 * _ARROW * em, min(13 * em, line.width * 0.5))
    elif row.kind == "text":
        wanted = max(wanted + 1.5 * em, line.width * 0.7)
    label = font(em, "Bold").width(row.label) + 0.8 * em
    width = min(wanted, max(line.width - label, line.width * 0.45))
    return line.trim(left=line.width - width)


def _row(canvas: Canvas, place: Box, em: float, row: Row, selected: bool) -> None:
    theme = canvas.theme
    line = place._replace(height=round(PITCH * em)).inset(_PAD * em, 0)
    if row.kind == "heading":
        line = line.trim(top=0.6 * em)
        small = style.caps(em)
        used = canvas.text(line, row.label.upper(), small, theme.accent)
        rule = line.trim(left=used + 0.7 * em if used else 0)
        canvas.fill(Box(rule.x, rule.middle, rule.width, 1), theme.frame, 0.35)
        return
    plate, radius = place.inset(0, round(em * 0.1)), em * 0.45
    if selected and row.enabled and row.kind == "button" and not (row.value or row.warning):
        # A plain button lights up whole, as a chip does.
        canvas.fill(plate, theme.accent, 1, radius)
        colour = theme.background
    else:
        tint, opacity = (theme.accent, 0.16) if selected else (theme.frame, 0.13)
        canvas.fill(plate, tint, opacity, radius)
        if selected:
            canvas.outline(plate, theme.accent, em / 12, 0.9, radius)
        colour = theme.text if row.enabled else mix(theme.muted, theme.panel, 0.35)
    value = _value_box(place, em, row)
    room = line.trim(right=value.width + 0.5 * em if value.width else 0)
    parts.paint_label(
        canvas, room, font(em, "Bold").shrink(row.label, room.width, 0.8), row, colour
    )
    if row.kind == "toggle":
        paint_toggle(canvas, value, em, row.value == "on", row.enabled)
    elif row.kind == "text":
        paint_entry(canvas, value, em, row)
    else:
        _value(canvas, value, em, row, selected)
    if row.warning:
        under = Box(line.x, line.bottom - 0.55 * em, line.width, 1.3 * em)
        small = font(em * 0.8).shrink(row.warning, under.width, 0.8)
        canvas.text(under, row.warning, small, theme.warning)


def _value(canvas: Canvas, box: Box, em: float, row: Row, selected: bool) -> None:
    theme = canvas.theme
    if row.kind == "choice":
        colour = theme.accent if selected else mix(theme.muted, theme.panel, 0.3)
        for x, tip in ((box.x + 0.3 * em, 0), (box.right - 0.8 * em, 1)):
            arrow = Box(x, box.middle - 0.4 * em, 0.5 * em, 0.8 * em)
            canvas.stroke(arrow, ((1 - tip, 0), (tip, 0.5), (1 - tip, 1)), colour, em / 8)
        box = box.inset(_ARROW * em * 0.8, 0)
    face = font(em * 0.95)
    if row.fraction is not None:
        words = max(face.width(row.value), 2.6 * em) + 0.5 * em
        track = box.trim(left=0.2 * em, right=words)
        track = track.centred(track.width, round(0.36 * em))
        canvas.fill(track, theme.frame, 0.4, em)
        canvas.fill(track._replace(width=track.width * clamp(row.fraction)), theme.accent, 1, em)
        box = box.trim(left=max(box.width - words, 0))
    colour = theme.text if row.enabled and (selected or row.kind == "choice") else theme.muted
    face = face.shrink(row.value, box.width, 0.75)
    canvas.text(box, row.value, face, colour, "^" if row.kind == "choice" else ">")


def paint_toggle(canvas: Canvas, box: Box, em: float, on: bool, enabled: bool) -> None:
    theme, height = canvas.theme, 2 * round(0.62 * em)
    track = box.centred(box.width, height)
    opacity = 1 if enabled else 0.4
    canvas.fill(track, theme.accent if on else theme.frame, opacity * (1 if on else 0.45), em)
    knob = Box(track.right - height if on else track.x, track.y, height, height)
    colour = WHITE if canvas.light else theme.panel if on else theme.muted
    canvas.disc(knob.inset(round(0.17 * em)), colour, opacity)


def paint_entry(canvas: Canvas, box: Box, em: float, row: Row) -> None:
    theme, face = canvas.theme, font(em * 0.95)
    box = box.centred(box.width, round(1.65 * em))
    canvas.fill(box, theme.well, 1, em * 0.3)
    canvas.outline(box, theme.frame, 1, 0.6, em * 0.3)
    room = box.inset(0.5 * em, 0)
    start = 0
    if row.cursor is not None:
        start = max(row.cursor - 200, 0)
        while start < row.cursor and face.width(row.value[start : row.cursor]) > room.width - em:
            start += 1
        x = room.x + face.width(row.value[start : row.cursor])
        canvas.fill(
            Box(x, box.y + 0.28 * em, max(em / 10, 1), box.height - 0.56 * em), theme.accent
        )
    canvas.text(room, row.value[start:], face, theme.text)
