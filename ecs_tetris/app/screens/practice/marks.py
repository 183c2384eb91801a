"""What the practice screen adds to the picture of its game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from components import Overlay, Tile, View
from ecs_tetris.app.ui.keys import spell
from ecs_tetris.app.ui.scene import Hint
from ecs_tetris.config import Bindings
from ecs_tetris.engine import Action


def with_placement(view: View, kind: str, cells: Sequence[tuple[int, int]], colour: str) -> View:
    """A copy, with a faint piece in a frame of that colour. It covers ghosts, but no squares."""
    tiles = dict(view.tiles)
    for cell in cells:
        if cell not in tiles or tiles[cell].ghost or tiles[cell].opacity < 1:
            tiles[cell] = Tile(kind, opacity=0.45, outline=colour)
    frames = [Overlay("frame", x, y, 1, 1, colour) for x, y in cells]
    return replace(view, tiles=tiles, overlays=[*view.overlays, *frames])


def first_keys(keys: Bindings, *actions: str) -> str:
    return " / ".join(spell(keys.get(action, ()), 1) or "-" for action in actions)


def shortened(legend: Sequence[Hint], actions: Mapping[str, Action], keys: Bindings) -> list[Hint]:
    """Undo and redo share a line, and the keys that turn pages go with the page's number."""
    moved = {actions[name].label for name in ("redo", "previous_page", "next_page")}
    both = Hint(first_keys(keys, "undo", "redo"), "Undo, redo")
    return [both if h.label == actions["undo"].label else h for h in legend if h.label not in moved]
