"""Cells of a board as characters: two columns each, or two to a character at half size."""

from collections.abc import Mapping
from dataclasses import dataclass

from components import PALETTE, SquareKind, Tile
from ecs_tetris.config.themes import Rgb
from ecs_tetris.terminal.paint.grid import Box, Grid, Style, mix

Spot = tuple[int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
_FAINTEST = 0.1
_BRACKETS = ("[]", "()", "{}", "<>")


@dataclass(frozen=True)
class Patch:
    """Where a block of cells is on screen. `floor` is the row just below its cells with y = 0."""

    x: int
    floor: int
    half: bool = False

    def box(self, width: int, height: int) -> Box:
        columns, rows = extent(width, height, self.half)
        return Box(self.x, self.floor - rows, columns, rows)

    def corner(self, x: int, y: int) -> Spot:
        if self.half:
            return self.x + x, self.floor - 1 - y // 2
        return self.x + 2 * x, self.floor - 1 - y

    def cell(self, column: int, row: int) -> Spot:
        across, up = column - self.x, self.floor - 1 - row
        return (across, 2 * up) if self.half else (across // 2, up)


def extent(width: int, height: int, half: bool) -> tuple[int, int]:
    return (width, (height + 1) // 2) if half else (2 * width, height)


def paint_tiles(
    grid: Grid,
    patch: Patch,
    tiles: Mapping[Spot, Tile],
    kinds: Mapping[str, SquareKind],
    paper: Rgb,
) -> None:
    seen = {spot: tile for spot, tile in tiles.items() if tile.opacity >= _FAINTEST}
    if patch.half:
        colours = {s: _colour(grid, t, kinds, paper) for s, t in seen.items() if not t.ghost}
        for x, y in {(x, y - y % 2) for x, y in colours}:
            pair = _pair(grid, colours.get((x, y + 1)), colours.get((x, y)), paper)
            grid.put(*patch.corner(x, y), *pair)
        return
    looks = {tile: _square(grid, tile, kinds, paper) for tile in set(seen.values())}
    for spot, tile in seen.items():
        grid.put(*patch.corner(*spot), *looks[tile])


def _colour(grid: Grid, tile: Tile, kinds: Mapping[str, SquareKind], paper: Rgb) -> Rgb:
    kind = kinds.get(tile.kind)
    colour = grid.theme.colour(tile.colour or (kind.colour if kind else ""))
    if not grid.medium.shaded:
        return colour
    return mix(paper, mix(colour, WHITE, tile.glow), tile.opacity)


def _square(
    grid: Grid, tile: Tile, kinds: Mapping[str, SquareKind], paper: Rgb
) -> tuple[tuple[str, ...], Style]:
    medium, colour = grid.medium, _colour(grid, tile, kinds, paper)
    glyph = kinds[tile.kind].glyph if tile.kind in kinds else ""
    letter = tile.kind[:1] if medium.width(tile.kind[:1]) == 1 else "#"
    shaded = medium.shaded
    solid = Style(mix(colour, BLACK, 0.7), colour)
    if tile.ghost:
        text, style = medium.sign("░░", "::"), Style(colour if shaded else grid.theme.text, paper)
    elif glyph:
        text = letter * 2 if medium.plain and not glyph.isascii() else glyph
        style = Style(colour, paper, bold=shaded or not medium.colours)
    elif tile.outline:
        index = PALETTE.index(tile.outline) if tile.outline in PALETTE else 1
        text, style = _BRACKETS[index % len(_BRACKETS)], solid
    elif not shaded and tile.opacity < 0.5:
        text, style = letter.lower() * 2, Style(colour, paper)
    elif medium.plain or grid.look.patterns or not shaded:
        text, style = letter * 2, solid
    else:
        text, style = "██", Style(colour, colour)
    cells = medium.cells(text)[:3]
    return (cells[0], " ") if cells[2:] == ("",) else (*cells, " ", " ")[:2], style


def _pair(grid: Grid, upper: Rgb | None, lower: Rgb | None, paper: Rgb) -> tuple[str, Style]:
    ink = upper or lower or paper
    if grid.medium.plain:
        return "8" if upper and lower else '"' if upper else "o", Style(ink, paper)
    if upper and lower:
        return "█" if upper == lower else "▀", Style(upper, lower)
    return "▀" if upper else "▄", Style(ink, paper)
