"""Paints a whole board: the playfield, and the panels, figures, captions and name around it."""

from collections.abc import Sequence

from components import Caption, Figure, Panel, Preview, SquareKind
from ecs_tetris.app.ui.scene import Board
from ecs_tetris.window.paint.canvas import Align, Canvas
from ecs_tetris.window.paint.fonts import Font, font
from ecs_tetris.window.paint.geometry import Box, clamp
from ecs_tetris.window.paint.layout import (
    FIGURE,
    FOOTER,
    PANEL_GAP,
    PANEL_TITLE,
    BoardLayout,
    figures_by_side,
    panel_height,
)
from ecs_tetris.window.paint.playfield import TileCache, paint_banner, paint_playfield


def paint_board(canvas: Canvas, layout: BoardLayout, board: Board, tiles: TileCache) -> None:
    paint_playfield(canvas, layout, board, tiles)
    below = layout.below
    if not board.small:
        figures = figures_by_side(board.view)
        left = _column(canvas, layout, board, "left", figures["left"])
        right = _column(canvas, layout, board, "right", figures["right"])
        below = _footer(canvas, layout, board, figures["bottom"])
        if not board.covered:
            _captions(canvas, layout, *_caption_place(layout, left, right), board.view.captions)
    if board.out:
        canvas.fill(layout.field, canvas.theme.well, 0.65)
    canvas.layer(_nameplate, below, layout.unit, board.name, board.detail, board.small, board.out)
    if board.banner:
        canvas.layer(paint_banner, layout, board.banner)


def _label_font(unit: float) -> Font:
    return font(unit * 0.5, "Bold", spacing=0.08)


def _column(
    canvas: Canvas, layout: BoardLayout, board: Board, side: str, figures: list[Figure]
) -> Box:
    """Panels hang from the top and figures stand on the floor. Returns the room between them."""
    room, unit = layout.left if side == "left" else layout.right, layout.unit
    panels = [panel for panel in board.view.panels if panel.side == side]
    wanted = [panel_height(panel.slots) * unit for panel in panels]
    gap = PANEL_GAP * unit
    squeeze = min((room.height - gap * (len(panels) - 1)) / max(sum(wanted), 1), 1)
    for panel, height in zip(panels, wanted, strict=True):
        _show_panel(canvas, room._replace(height=height * squeeze), unit, panel, board)
        room = room.trim(top=height * squeeze + gap)
    for figure in reversed(figures):
        room = room.trim(bottom=FIGURE * unit)
        box = Box(room.x, room.bottom, room.width, FIGURE * unit)
        canvas.layer(
            _figure, box.inset(0.15 * unit, 0), unit, figure, ">" if side == "left" else "<"
        )
    return room.inset(0.15 * unit, 0)


def _footer(canvas: Canvas, layout: BoardLayout, board: Board, figures: list[Figure]) -> Box:
    """Paints what goes below the playfield. Returns the room that is left for the name."""
    room, unit = layout.below, layout.unit
    if panels := [panel for panel in board.view.panels if panel.side == "bottom"]:
        slots = sum(max(panel.slots, 1) for panel in panels)
        slot = min(room.width / slots, 4.5 * unit)
        x, height = room.centre - slot * slots / 2, panel_height(1) * unit
        for panel in panels:
            box = Box(x, room.y + 0.2 * unit, slot * max(panel.slots, 1), height)
            _show_panel(canvas, box.inset(0.2 * unit, 0), unit, panel, board)
            x = box.right
        room = room.trim(top=height + PANEL_GAP * unit)
    if figures:
        width = min(room.width / len(figures), 7 * unit)
        for index, figure in enumerate(figures):
            x = room.centre + (index - len(figures) / 2) * width
            box = Box(x, room.y, width, FIGURE * unit)
            canvas.layer(_figure, box.inset(0.15 * unit, 0), unit, figure, "^")
        room = room.trim(top=FOOTER * unit)
    return room


def _show_panel(canvas: Canvas, box: Box, unit: float, panel: Panel, board: Board) -> None:
    if board.covered:
        panel = panel._replace(pieces=())
    names = {tile.kind for piece in panel.pieces for _, _, tile in piece.tiles}
    kinds = tuple(kind for name, kind in board.view.kinds.items() if name in names)
    canvas.layer(_panel, box, unit, panel, kinds)


def _panel(
    canvas: Canvas, box: Box, unit: float, panel: Panel, kinds: Sequence[SquareKind]
) -> None:
    canvas.card(box, unit * 0.35, 0.75)
    heading = Box(box.x, box.y + 0.12 * unit, box.width, PANEL_TITLE * unit)
    title = panel.title.upper()
    label = _label_font(unit).shrink(title, heading.width - 4)
    canvas.text(heading.inset(2, 0), title, label, canvas.theme.muted, "^")
    room = box.trim(top=PANEL_TITLE * unit, bottom=PANEL_GAP * unit * 0.8)
    slots, by_name = max(panel.slots, 1), {kind.name: kind for kind in kinds}
    for index, piece in enumerate(panel.pieces[:slots]):
        if panel.side == "bottom":
            slot = room._replace(x=room.x + index * room.width / slots, width=room.width / slots)
        else:
            slot = room._replace(y=room.y + index * room.height / slots, height=room.height / slots)
        _preview(canvas, slot, piece, by_name)


def _preview(canvas: Canvas, slot: Box, piece: Preview, kinds: dict[str, SquareKind]) -> None:
    if not piece.tiles:
        return
    columns, rows = [x for x, _, _ in piece.tiles], [y for _, y, _ in piece.tiles]
    across, down = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    side = min(slot.width / (max(across, 4) + 1), slot.height / (max(down, 2) + 0.85))
    side = max(int(side), 1)
    left = round(slot.centre - across * side / 2) - min(columns) * side
    top = round(slot.middle - down * side / 2) + max(rows) * side
    for x, y, tile in piece.tiles:
        canvas.square(left + x * side, top - y * side, side, tile, kinds.get(tile.kind))


def _figure(canvas: Canvas, box: Box, unit: float, figure: Figure, align: Align) -> None:
    label = figure.label.upper()
    small = _label_font(unit)
    if small.width(label) > box.width:
        small = small._replace(spacing=0).shrink(label, box.width)
    large = font(unit * 1.08, "ExtraBold", tabular=":" in figure.value)
    large = large.shrink(figure.value, box.width, least=0.4)
    under = box.trim(top=1.15 * unit)
    above = under._replace(y=under.y - max(0.9 * unit, 10))
    canvas.text(above, label, small, canvas.theme.muted, align)
    canvas.text(under, figure.value, large, canvas.theme.text, align)


def _caption_place(layout: BoardLayout, left: Box, right: Box) -> tuple[Box, Align]:
    """Captions go beside the playfield, where they hide nothing, or else over its top."""
    unit = layout.unit
    if left.width >= 4 * unit and left.x >= layout.whole.x:
        if left.height >= 4 * unit:
            return left, ">"
        if right.height >= 4 * unit:
            return right, "<"
    return layout.field.inset(0.3 * unit).trim(top=1.5 * unit), "^"


def _captions(
    canvas: Canvas, layout: BoardLayout, free: Box, align: Align, captions: Sequence[Caption]
) -> None:
    unit = layout.unit
    y = free.y + 0.15 * unit
    for caption in sorted(captions, key=lambda caption: not caption.large):
        text = caption.text.upper()
        size = unit * (0.95 if caption.large else 0.62) * (1.35 if align == "^" else 1)
        face = font(size, "ExtraBold")
        face = face.shrink(max(text.split(" "), key=face.width), free.width)
        opacity = clamp((caption.life - caption.age) / 20)
        arriving = 0 if canvas.look.reduced_motion else (1 - clamp(caption.age / 8)) ** 2
        for line in face.wrap(text, free.width):
            box = Box(
                free.x + arriving * unit * (0.8 if align == "<" else -0.8),
                y,
                free.width,
                face.size * 1.18,
            )
            if box.bottom > free.bottom + 0.4 * unit:
                return
            if align == "^":
                plate = box.centred(face.width(line) + unit * 0.7, box.height)
                canvas.fill(plate, canvas.theme.well, 0.6 * opacity, unit * 0.2)
            canvas.text(box, line, face, canvas.readable_colour(caption.colour), align, opacity)
            y = box.bottom
        y += 0.15 * unit


def _nameplate(
    canvas: Canvas, box: Box, unit: float, name: str, detail: str, small: bool, out: bool
) -> None:
    theme = canvas.theme
    colour = theme.muted if out else theme.text
    if small:
        line = box._replace(height=box.height / 2)
        bold = font(min(unit * 1.35, 30), "Bold").shrink(name, box.width, least=0.8)
        canvas.text(line, name, bold, colour, "^")
        plain = font(min(unit * 1.1, 24))
        canvas.text(line._replace(y=line.y + bold.size * 1.25), detail, plain, theme.muted, "^")
        return
    bold, plain = font(unit * 0.72, "Bold"), font(unit * 0.6)
    name = bold.shorten(name, box.width * (0.6 if detail else 1))
    gap = unit * 0.5 if name and detail else 0
    plain = plain.shrink(detail, box.width - bold.width(name) - gap, least=0.7)
    width = min(bold.width(name) + gap + plain.width(detail), box.width)
    line = box.centred(width, box.height)
    used = canvas.text(line, name, bold, colour)
    canvas.text(line.trim(left=used + gap), detail, plain, theme.muted)
