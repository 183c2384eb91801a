"""Keeps a board's squares as they were painted, so that each costs one look-up a frame."""

from collections.abc import Iterator, Mapping

from components import SquareKind, Tile, View
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.squares import CONNECTED, NEIGHBOURS

Placed = tuple[tuple[int, int], Tile] | tuple[tuple[int, int], Tile, int]
"""A tile in a cell. Where squares are connected, a bit follows for each of `NEIGHBOURS` joined."""


class TileCache(dict[Placed, bytes]):
    def __init__(
        self, canvas: Canvas, layout: BoardLayout, headroom: int, kinds: Mapping[str, SquareKind]
    ) -> None:
        self.made_for = (canvas, layout, headroom, kinds)
        self._last: tuple[object, list[bytes]] = (None, [])

    def painted(self, view: View, connected: bool) -> list[bytes]:
        """Returns the rectangles of each of the view's tiles, in their order."""
        if not connected:
            return list(map(self.__getitem__, view.tiles.items()))
        # Joining costs many look-ups, and most frames move no square.
        if self._last[0] != (shown := (list(view.tiles.items()), set(view.in_play))):
            self._last = shown, list(map(self.__getitem__, joined(view.tiles, view.in_play)))
        return self._last[1]

    def __missing__(self, placed: Placed) -> bytes:
        canvas, layout, headroom, kinds = self.made_for
        (x, y), tile, *links = placed
        if len(self) > 20_000:
            self.clear()
        quads = b""
        box, field = layout.cell_box(x, y), layout.field
        if field.trim(top=-headroom * layout.cell).holds(box.x, box.y):
            corner, kind = (int(box.x), int(box.y)), kinds.get(tile.kind)
            quads = canvas.record(Canvas.square, *corner, layout.cell, tile, kind, sum(links))
        self[placed] = quads
        return quads


def joined(
    tiles: Mapping[tuple[int, int], Tile], apart: set[tuple[int, int]]
) -> Iterator[tuple[tuple[int, int], Tile, int]]:
    """Joins each tile to the equal ones around it. Those `apart` join only each other."""
    groups: dict[tuple[Tile, bool], set[tuple[int, int]]] = {}
    own = [groups.setdefault((tile, cell in apart), set()) for cell, tile in tiles.items()]
    for cell, group in zip(tiles, own, strict=True):
        group.add(cell)
    for ((x, y), tile), group in zip(tiles.items(), own, strict=True):
        links = CONNECTED
        for bit, dx, dy in NEIGHBOURS:
            if (x + dx, y + dy) in group:
                links |= bit
        yield (x, y), tile, links
