"""Paints a timeline: its track, the marks along it, and the keys above it."""

from ecs_tetris.app.ui.scene import Mark, Timeline
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.geometry import Box, clamp

HEIGHT = 3.9
_LABEL = 9


def paint_timeline(canvas: Canvas, box: Box, em: float, timeline: Timeline) -> Box:
    """Returns the box in which the pointer finds the track."""
    box = box.centred(min(box.width - 2 * em, 56 * em), box.height)
    head, track = box._replace(height=round(1.4 * em)), box.trim(top=1.6 * em, bottom=0.3 * em)
    canvas.layer(_marks, track, em, timeline.marks)
    canvas.layer(_keys, head.trim(right=_LABEL * em), em, timeline.keys)
    canvas.layer(_position, head, track, em, timeline._replace(marks=(), keys=()))
    return track


def _marks(canvas: Canvas, track: Box, em: float, marks: tuple[Mark, ...]) -> None:
    """A mark's length shows its lines, and its side of the track its kind."""
    width, clear = max(round(em / 7), 2), round(0.26 * em)
    for fraction, kind, lines in marks:
        length, x = em * (0.15 + 0.15 * clamp(lines, 0, 4)), track.x + track.width * fraction
        y = track.middle - clear - length if kind == "clear" else track.middle + clear
        colour = canvas.theme.text if kind == "clear" else canvas.theme.danger
        canvas.fill(Box(x - width / 2, y, width, length), colour, 0.85)


def _keys(canvas: Canvas, line: Box, em: float, keys: tuple[tuple[str, bool], ...]) -> None:
    theme, gaps = canvas.theme, 1.2 * em * len(keys)
    face = font(em * 0.72, "Bold").shrink("".join(label for label, _ in keys), line.width - gaps)
    for label, down in keys:
        cap = line._replace(width=face.width(label) + 0.9 * em)
        if cap.width > line.width + 0.5 * em:
            break
        canvas.card(cap, 0.35 * em, 0.85)
        if down:
            canvas.fill(cap, theme.accent, 1, 0.35 * em)
        canvas.text(cap, label, face, theme.background if down else theme.muted, "^")
        line = line.trim(left=cap.width + 0.3 * em)


def _position(canvas: Canvas, head: Box, track: Box, em: float, timeline: Timeline) -> None:
    theme, bar = canvas.theme, track.centred(track.width, round(0.3 * em))
    played = bar._replace(width=bar.width * clamp(timeline.fraction))
    canvas.fill(bar, theme.frame, 0.4, em)
    canvas.fill(played, theme.accent, 1, em)
    canvas.disc(Box(played.right, bar.middle, 0, 0).inset(-round(0.44 * em)), theme.text)
    canvas.text(head, timeline.label, font(em * 0.9, "Bold", tabular=True), theme.text, ">")
