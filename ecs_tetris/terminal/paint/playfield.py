"""Paints the playfield: its well, walls, meters, squares and banner."""

from itertools import accumulate
from math import ceil

from components import Meter, Text, View
from ecs_tetris.app.ui.scene import Board
from ecs_tetris.config.themes import mix
from ecs_tetris.terminal.paint import match
from ecs_tetris.terminal.paint.effects import paint_effects
from ecs_tetris.terminal.paint.grid import Box, Grid, Span, Style
from ecs_tetris.terminal.paint.squares import CellMap, paint_tiles


def paint_playfield(grid: Grid, cell_map: CellMap, board: Board, headroom: int) -> None:
    """`headroom` is how many rows of the screen there are above the playfield."""
    view, theme = board.view, grid.theme
    field = cell_map.box(view.width, view.height)
    grid.fill(field, theme.well)
    if grid.look.grid and not cell_map.half and view.headroom:
        dots = Style(
            mix(theme.grid, theme.frame, 0.3 if grid.capabilities.has_shades else 1), theme.well
        )
        for y in range(field.y, field.bottom):
            grid.put(field.x, y, grid.capabilities.sign(" ·", " .") * view.width, dots)
    _frame(grid, field, board)
    _meters(grid, field, view)
    if not board.covered:
        top = view.height + min(headroom * (2 if cell_map.half else 1), view.headroom)
        tiles = {
            (x, y): tile._replace(opacity=tile.opacity * 0.4) if board.out else tile
            for (x, y), tile in view.tiles.items()
            if 0 <= x < view.width and 0 <= y < top
        }
        paint_tiles(grid, cell_map, tiles, view.kinds, theme.well)
        paint_effects(grid, cell_map, view, top)
        _images_and_texts(grid, cell_map, field, view)


def _images_and_texts(grid: Grid, cell_map: CellMap, field: Box, view: View) -> None:
    """An image shows as its sprite's glyph, in the middle of its box."""
    glyphs = [
        Text(
            each.sprite.glyph,
            each.x + each.width / 2,
            each.y + each.height / 2,
            opacity=each.opacity,
        )
        for each in view.images
    ]
    for text in (*glyphs, *view.texts):
        if text.text and text.opacity >= 0.3 and 0 <= text.y < view.height:
            width = min(grid.capabilities.width(text.text), field.width)
            left = round(field.x + text.x * field.width / view.width - width / 2)
            left = min(max(left, field.x), field.right - width)
            row = Box(left, cell_map.corner(0, int(text.y))[1], width, 1)
            grid.lines(row, [[Span(text.text, grid.theme.colour(text.colour), bold=True)]], "^")


def _frame(grid: Grid, field: Box, board: Board) -> None:
    view, theme = board.view, grid.theme
    shaken = any(e.name == "shake" for e in view.effects) and not grid.look.calm
    danger = view.danger and not (board.covered or board.out)
    foreground = theme.danger if danger else theme.warning if shaken else theme.frame
    if board.standing and board.standing.targeted and board.small:
        foreground = theme.accent
    style = Style(foreground, theme.background)
    top_left, top_right, left, right, across, down = grid.capabilities.signs("┏┓┗┛━┃", "++++-|")
    if not view.headroom:
        grid.put(field.x - 1, field.y - 1, top_left + across * field.width + top_right, style)
    for y in range(field.y, field.bottom):
        for x in (field.x - 1, field.right):
            grid.put(x, y, "!" if danger and not grid.capabilities.colours else down, style)
    grid.put(field.x - 1, field.bottom, left + across * field.width + right, style)


def _meters(grid: Grid, field: Box, view: View) -> None:
    """The first meter on each side fills the wall itself; the others stand next to it."""
    for side in ("left", "right", "bottom"):
        for index, meter in enumerate(meter for meter in view.meters if meter.side == side):
            if side == "bottom":
                track = [(x, field.bottom + index) for x in range(field.x, field.right)]
            else:
                x = field.x - 1 - index if side == "left" else field.right + index
                track = [(x, y) for y in reversed(range(field.y, field.bottom))]
            _meter(grid, track, meter)
            if meter.id == "garbage" and side == "left" and 0 < meter.value == sum(view.attacks):
                _garbage(grid, track, meter, view)


def _garbage(grid: Grid, track: list[tuple[int, int]], meter: Meter, view: View) -> None:
    """Each attack ends in a notch, which parts it from the next. The total tops the wall."""
    theme, scale = grid.theme, len(track) / max(meter.maximum, 1)
    colour, notches = theme.colour(meter.colour), grid.capabilities.sign("░▆", "+=")
    for top in accumulate(view.attacks[:-1]):
        for point in track[ceil(top * scale) - 1 :][:1]:
            grid.put(*point, notches[top <= meter.urgent], Style(colour, theme.background))
    if 0 < view.cap < meter.maximum:
        cap = Style(theme.text, theme.background)
        grid.put(*track[ceil(view.cap * scale) - 1], grid.capabilities.sign("╋", "-"), cap)
    (x, y), total = track[-1], str(min(meter.value, 99))
    place = Box(max(x + 1 - len(total), 0), y, len(total), 1)
    grid.write(place, [Span(total, colour, bold=True, reverse=True)])


def _meter(grid: Grid, track: list[tuple[int, int]], meter: Meter) -> None:
    style = Style(grid.theme.colour(meter.colour), grid.theme.background)
    signs = grid.capabilities.sign("▒█", "*#")
    for value, sign in zip((meter.value, min(meter.urgent, meter.value)), signs, strict=True):
        for point in track[: ceil(max(value, 0) * len(track) / max(meter.maximum, 1))]:
            grid.put(*point, sign, style)


def paint_banner(grid: Grid, field: Box, board: Board) -> None:
    wrap, theme = grid.capabilities.wrap, grid.theme
    lines = [line for part in match.banner_of(board) for line in wrap(part, max(field.width, 8))][
        :4
    ]
    won = bool(board.standing and board.standing.won)
    ink = (
        theme.background if won else theme.danger if board.standing and board.out else theme.accent
    )
    width = max(map(grid.capabilities.width, lines))
    roomy = field.height >= 14
    width = max(width, min(width + 6, field.width))
    x, y = field.x + (field.width - width) // 2, field.y + field.height // 3
    plate = Box(x, y - roomy, width, len(lines) + 2 * roomy)
    grid.fill(plate, theme.colour("yellow") if won else theme.panel)
    words = [[Span(line, ink, bold=True)] for line in lines]
    grid.lines(plate.trim(top=roomy), words, "^")
