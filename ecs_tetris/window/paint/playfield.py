"""Paints the playfield: its well, squares, meters, overlays and banner."""

from collections.abc import Sequence

from components import Image, Meter, Overlay, Text, View
from ecs_tetris.app.ui.scene import Board
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.window.paint import effects, hud
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.geometry import Box, clamp
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.match import garbage
from ecs_tetris.window.paint.tiles import TileCache
from ecs_tetris.window.paint.transforms import faded

_LOST_OPACITY = 0.35


def paint_playfield(canvas: Canvas, layout: BoardLayout, board: Board, tiles: TileCache) -> None:
    view = board.view
    danger = view.danger and not (board.covered or board.out)
    calm, incoming = canvas.look.calm, garbage.meter_of(view)
    offset = (0, 0) if calm or board.covered else effects.board_offset(canvas, layout, view.effects)
    with canvas.shifted(*offset):
        canvas.layer(_well, layout, view.headroom > 0, danger)
        canvas.layer(_meters, layout, tuple(view.meters), tuple(view.attacks), view.cap)
        canvas.layer(_meter_labels, layout, tuple(m for m in view.meters if m is not incoming))
        if board.covered:
            return
        canvas.layer(hud.paint_remaining, layout, "" if board.banner else view.hud.remaining)
        effects.paint_effects(canvas, layout, view, {} if calm else effects.UNDER_SQUARES)
        effects.paint_particles(canvas, layout, view, {} if calm else effects.FLYING_UNDER)
        hud.paint_across(canvas, layout, [one for one in view.captions if one.id == "perfect"])
        squares = tiles.painted(view, canvas.theme.connected)
        if view.lost and not board.out:
            _ruin(canvas, layout, view, squares, calm)
        else:
            canvas.replay(b"".join(squares))
        canvas.layer(_overlays, layout, view.headroom, tuple(view.overlays))
        canvas.layer(_images_and_texts, layout, tuple(view.images), tuple(view.texts))
        effects.paint_effects(canvas, layout, view, effects.CALM if calm else effects.OVER_SQUARES)
        effects.paint_particles(canvas, layout, view, {} if calm else effects.FLYING_OVER)


def _ruin(
    canvas: Canvas, layout: BoardLayout, view: View, squares: Sequence[bytes], calm: bool
) -> None:
    """The stack of a lost game falls away, and leaves a faint picture of itself."""
    canvas.replay(faded(b"".join(squares), _LOST_OPACITY))
    for effect in view.effects:
        if effect.name == "crumble" and not calm:
            by_cell = dict(zip(view.tiles, squares, strict=True))
            canvas.replay(effects.crumbled(layout, by_cell, effects.progress(canvas, effect)))


def rim_colour(canvas: Canvas) -> Rgb:
    """A large board's frame and the tabs of its panels have this, and so stand out as one."""
    return mix(canvas.theme.frame, canvas.theme.text, 0.62)


def frame_line(layout: BoardLayout) -> int:
    return max(round(layout.unit * 0.13), 1)


def _well(canvas: Canvas, layout: BoardLayout, open_top: bool, danger: bool) -> None:
    theme, field, line = canvas.theme, layout.field, frame_line(layout)
    edge = theme.danger if danger else rim_colour(canvas)
    outer = field.inset(-line - 1).trim(right=1, bottom=1)
    canvas.halo(outer, edge if danger else theme.accent, layout.unit * 1.1, 0.65 if danger else 0.2)
    canvas.fill(outer, theme.well)
    if canvas.look.grid and layout.cell >= 5:
        thin = max(1, round(layout.cell / 32))
        for x in range(layout.cell, int(field.width), layout.cell):
            canvas.fill(Box(field.x + x - thin, field.y, thin, field.height), theme.grid)
        for y in range(layout.cell, int(field.height), layout.cell):
            canvas.fill(Box(field.x, field.y + y - thin, field.width, thin), theme.grid)
    if danger:
        canvas.gradient(outer.trim(bottom=outer.height * 0.65), edge, edge, 0.3, 0)
    # Pieces come in over the top, so there the frame is only a hairline.
    top = mix(edge, theme.well, 0.2) if open_top and not danger else edge
    canvas.gradient(Box(outer.x, outer.y, line, outer.height), top, edge)
    canvas.gradient(Box(outer.right - line, outer.y, line, outer.height), top, edge)
    canvas.fill(Box(outer.x, outer.bottom - line, outer.width, line), edge)
    canvas.fill(Box(outer.x, outer.y, outer.width, 1 if open_top else line), top)


def _meters(
    canvas: Canvas, layout: BoardLayout, meters: Sequence[Meter], attacks: tuple[int, ...], cap: int
) -> None:
    field, start = layout.field, frame_line(layout) + max(layout.unit * 0.12, 2)
    for side in ("left", "right", "bottom"):
        here = [meter for meter in meters if meter.side == side]
        for index, meter in enumerate(here):
            pitch = layout.unit * (0.32 if side == "bottom" else 0.58) / len(here)
            away, thick = start + index * pitch, max(round(pitch * 0.85), 2)
            track = {
                "left": Box(round(field.x - away) - thick, field.y, thick, field.height),
                "right": Box(round(field.right + away), field.y, thick, field.height),
                "bottom": Box(field.x, round(field.bottom + away), field.width, thick),
            }[side]
            if meter.id == garbage.METER and side == "left":
                garbage.paint_meter(canvas, track, layout.unit, meter, attacks, cap)
            else:
                _meter(canvas, track, meter)


def _meter_labels(canvas: Canvas, layout: BoardLayout, meters: Sequence[Meter]) -> None:
    """Labels each meter that has something to show, at its foot and in its colour."""
    unit, field, small = layout.unit, layout.field, font(layout.unit * 0.3, "Bold", spacing=0.08)
    strip = Box(field.x, field.bottom + 0.15 * unit, field.width, 0.3 * unit).inset(-0.7 * unit, 0)
    rooms = {
        "left": strip.trim(right=strip.width / 2),
        "right": strip.trim(left=strip.width / 2),
        "bottom": Box(field.x, strip.y + 0.6 * unit, field.width * 0.3, strip.height),
    }
    for meter in meters:
        if meter.value > 0 and meter.side in rooms:
            room, right = rooms[meter.side], meter.side == "right"
            colour = canvas.readable_colour(meter.colour)
            used = canvas.text(room, meter.label.upper(), small, colour, ">" if right else "<")
            used += round(0.4 * unit)
            rooms[meter.side] = room.trim(right=used) if right else room.trim(left=used)


def _meter(canvas: Canvas, track: Box, meter: Meter) -> None:
    radius = min(track.width, track.height) / 2
    canvas.fill(track, canvas.theme.frame, 0.2, radius)
    colour = canvas.theme.colour(meter.colour)
    for value, opacity in ((meter.value, 0.6), (min(meter.urgent, meter.value), 1.0)):
        rest = 1 - clamp(value / max(meter.maximum, 1))
        if rest < 1:
            if meter.side == "bottom":
                bar = track.trim(right=track.width * rest)
            else:
                bar = track.trim(top=track.height * rest)
            if opacity == 1:
                canvas.halo(bar.inset(-radius / 2), colour, radius * 2, 0.5)
            canvas.fill(bar, colour, opacity, radius)


def _overlays(
    canvas: Canvas, layout: BoardLayout, headroom: int, overlays: Sequence[Overlay]
) -> None:
    shown = layout.field.trim(top=-headroom * layout.cell)
    for overlay in overlays:
        box = layout.cell_box(overlay.x, overlay.y, overlay.width, overlay.height)
        colour = canvas.theme.colour(overlay.colour)
        if overlay.shape == "disc":
            canvas.disc(box, colour, overlay.opacity)
            continue
        box = box.trim(
            max(shown.x - box.x, 0),
            max(shown.y - box.y, 0),
            max(box.right - shown.right, 0),
            max(box.bottom - shown.bottom, 0),
        )
        if overlay.shape == "frame":
            canvas.outline(box, colour, layout.cell / 12, overlay.opacity, layout.cell / 8)
        else:
            canvas.fill(box.trim(bottom=min(box.height - 1, 0)), colour, overlay.opacity)


def _images_and_texts(
    canvas: Canvas, layout: BoardLayout, images: Sequence[Image], texts: Sequence[Text]
) -> None:
    for image in images:
        box = layout.cell_box(image.x, image.y, image.width, image.height)
        canvas.image(image.sprite, box, image.opacity)
    across = layout.field.width / layout.cell
    for text in texts:
        box = layout.cell_box(text.x - across / 2, text.y - text.size / 2, across, text.size)
        bold = font(clamp(round(text.size * layout.cell), 6, 200), "Bold")
        canvas.text(box, text.text, bold, canvas.readable_colour(text.colour), "^", text.opacity)


def paint_banner(canvas: Canvas, layout: BoardLayout, banner: str) -> None:
    theme, field = canvas.theme, layout.field
    middle = field.y + field.height * 0.42
    if len(banner) <= 2:
        side = min(layout.unit * 5.6, field.width * 0.9, field.height * 0.8)
        badge = Box(field.centre - side / 2, middle - side / 2, side, side)
        canvas.fill(badge, theme.panel, 0.9, side / 2)
        canvas.outline(badge, theme.accent, side / 32, 1, side / 2)
        large = font(side * 0.62, "ExtraBold").shrink(banner, side * 0.72)
        canvas.text(badge, banner, large, theme.text, "^")
        return
    room = field.width * 0.9
    large = font(layout.unit * 2.1, "ExtraBold").shrink(banner, room, least=0.5)
    large = large.shrink(max(banner.split(" "), key=large.width), room)
    lines = large.wrap(banner, room)[:4]
    pitch = large.size * 1.2
    height = pitch * len(lines) + large.size * 0.9
    band = Box(field.x, middle - height / 2, field.width, height)
    canvas.fill(band, theme.panel, 0.93)
    for y in (band.y, band.bottom - frame_line(layout)):
        canvas.fill(Box(band.x, y, band.width, frame_line(layout)), theme.accent)
    for index, line in enumerate(lines):
        y = middle + (index - len(lines) / 2) * pitch
        canvas.text(Box(field.x, y, field.width, pitch), line, large, theme.text, "^")
