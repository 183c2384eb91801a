"""Paints a board's cells as characters: two columns each, or two to a character at half size."""

from collections.abc import Mapping
from dataclasses import dataclass

from components import PALETTE, SquareKind, Tile
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.terminal.paint.grid import Box, Grid, Style

Point = tuple[int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
_FAINTEST = 0.1
_BRACKETS = ("[]", "()", "{}", "<>")


@dataclass(frozen=True)
class CellMap:
    """Maps a block of cells to the screen. `floor` is the row just below its cells with y = 0."""

    x: int
    floor: int
    half: bool = False

    def box(self, width: int, height: int) -> Box:
        columns, rows = extent(width, height, self.half)
        return Box(self.x, self.floor - rows, columns, rows)

    def corner(self, x: int, y: int) -> Point:
        if self.half:
            return self.x + x, self.floor - 1 - y // 2
        return self.x + 2 * x, self.floor - 1 - y

    def cell(self, column: int, row: int) -> Point:
        across, up = column - self.x, self.floor - 1 - row
        return (across, 2 * up) if self.half else (across // 2, up)


def extent(width: int, height: int, half: bool) -> tuple[int, int]:
    return (width, (height + 1) // 2) if half else (2 * width, height)


def paint_tiles(
    grid: Grid,
    cell_map: CellMap,
    tiles: Mapping[Point, Tile],
    kinds: Mapping[str, SquareKind],
    background: Rgb,
) -> None:
    seen = {point: tile for point, tile in tiles.items() if tile.opacity >= _FAINTEST}
    if cell_map.half:
        colours = {s: _colour(grid, t, kinds, background) for s, t in seen.items() if not t.ghost}
        for x, y in {(x, y - y % 2) for x, y in colours}:
            pair = _pair(grid, colours.get((x, y + 1)), colours.get((x, y)), background)
            grid.put(*cell_map.corner(x, y), *pair)
        return
    looks = {tile: _square(grid, tile, kinds, background) for tile in set(seen.values())}
    for point, tile in seen.items():
        grid.put(*cell_map.corner(*point), *looks[tile])


def _colour(grid: Grid, tile: Tile, kinds: Mapping[str, SquareKind], background: Rgb) -> Rgb:
    kind = kinds.get(tile.kind)
    colour = grid.theme.colour(tile.colour or (kind.colour if kind else ""))
    if not grid.capabilities.has_shades:
        return colour
    return mix(background, mix(colour, WHITE, tile.glow), tile.opacity)


def _square(
    grid: Grid, tile: Tile, kinds: Mapping[str, SquareKind], background: Rgb
) -> tuple[tuple[str, ...], Style]:
    capabilities, colour = grid.capabilities, _colour(grid, tile, kinds, background)
    glyph = kinds[tile.kind].glyph if tile.kind in kinds else ""
    letter = tile.kind[:1] if capabilities.width(tile.kind[:1]) == 1 else "#"
    has_shades = capabilities.has_shades
    solid = Style(mix(colour, BLACK, 0.7), colour)
    if tile.ghost:
        text, style = (
            capabilities.sign("░░", "::"),
            Style(colour if has_shades else grid.theme.text, background),
        )
    elif glyph:
        text = letter * 2 if capabilities.plain and not glyph.isascii() else glyph
        style = Style(colour, background, bold=has_shades or not capabilities.colours)
    elif tile.outline:
        index = PALETTE.index(tile.outline) if tile.outline in PALETTE else 1
        text, style = _BRACKETS[index % len(_BRACKETS)], solid
    elif not has_shades and tile.opacity < 0.5:
        text, style = letter.lower() * 2, Style(colour, background)
    elif capabilities.plain or grid.look.patterns or not has_shades:
        text, style = letter * 2, solid
    else:
        text, style = "██", Style(colour, colour)
    cells = capabilities.cells(text)[:3]
    return (cells[0], " ") if cells[2:] == ("",) else (*cells, " ", " ")[:2], style


def _pair(grid: Grid, upper: Rgb | None, lower: Rgb | None, background: Rgb) -> tuple[str, Style]:
    foreground = upper or lower or background
    if grid.capabilities.plain:
        return "8" if upper and lower else '"' if upper else "o", Style(foreground, background)
    if upper and lower:
        return "█" if upper == lower else "▀", Style(upper, lower)
    return "▀" if upper else "▄", Style(foreground, background)
