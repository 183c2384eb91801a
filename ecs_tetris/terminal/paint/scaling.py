"""A terminal's cells have one size, so a board with a `scale` is drawn with more of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from components import Image, Overlay
from ecs_tetris.app.ui.scene import Board
from ecs_tetris.terminal.paint.squares import Point

Boxed = TypeVar("Boxed", Overlay, Image)


def enlarged(board: Board) -> Board:
    """Return the board with each cell of its view made into `scale` by `scale` of them."""
    view, scale = board.view, board.view.scale
    if scale == 1:
        return board
    within = [(dx, dy) for dx in range(scale) for dy in range(scale)]

    def spread(cells: Iterable[Point]) -> tuple[Point, ...]:
        return tuple((x * scale + dx, y * scale + dy) for x, y in cells for dx, dy in within)

    view = replace(
        view,
        width=view.width * scale,
        height=view.height * scale,
        headroom=view.headroom * scale,
        tiles={point: tile for cell, tile in view.tiles.items() for point in spread([cell])},
        effects=[effect._replace(cells=spread(effect.cells)) for effect in view.effects],
        overlays=[_stretched(overlay, scale) for overlay in view.overlays],
        images=[_stretched(image, scale) for image in view.images],
        texts=[text._replace(x=text.x * scale, y=text.y * scale) for text in view.texts],
    )
    return replace(board, view=view)


def _stretched(box: Boxed, scale: int) -> Boxed:
    return box._replace(
        x=box.x * scale, y=box.y * scale, width=box.width * scale, height=box.height * scale
    )
