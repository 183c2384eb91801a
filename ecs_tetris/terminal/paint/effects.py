"""Overlays and animations, as tints of whole cells. Few steps, to spare a slow line."""

from math import ceil, floor

from components import Effect, Overlay, View
from ecs_tetris.config.themes import Rgb
from ecs_tetris.terminal.paint.grid import Grid, Style, mix
from ecs_tetris.terminal.paint.squares import Patch, Spot

_STEPS = 4
_SPARKS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def paint_effects(grid: Grid, patch: Patch, view: View, top: int) -> None:
    """`top` is the number of rows that show."""

    def tint(spot: Spot, colour: Rgb, share: float, sign: str = "") -> None:
        """`sign` goes on an empty cell, if there is no tint or none can be shown."""
        left, row = patch.corner(*spot)
        if not (0 <= spot[0] < view.width and 0 <= spot[1] < top and grid.box.holds(left, row)):
            return
        shaded = grid.medium.shaded
        columns = range(left, min(left + (1 if patch.half else 2), grid.box.width))
        for index, column in enumerate(columns):
            text, style = grid.rows[row][column]
            if sign and spot not in view.tiles and not (shaded and share):
                grid.put(column, row, sign[index], Style(colour, style.paper))
            elif shaded:
                ink, paper = mix(style.ink, colour, share / 2), mix(style.paper, colour, share)
                ink = paper if style.ink == style.paper else ink
                grid.rows[row][column] = text, style._replace(ink=ink, paper=paper)

    for overlay in view.overlays:
        share = overlay.opacity * (0.35 if overlay.shape == "frame" else 0.7)
        for spot in _covered(overlay, view.width, top) if overlay.opacity >= 0.1 else ():
            tint(spot, grid.theme.colour(overlay.colour), share, "++")
    for effect in () if grid.look.reduced_motion else view.effects:
        step = effect.age * _STEPS // max(effect.life, 1)
        colour, left = grid.theme.colour(effect.colour), 1 - step / _STEPS
        if effect.name == "burst":
            for spot in _sparks(effect, step):
                tint(spot, colour, 0, "* " if step < 2 else ". ")
        else:
            strength = {"flash": 0.45, "clear": 0.8, "trail": 0.2}.get(effect.name, 0)
            for spot in effect.cells:
                tint(spot, colour, strength * left, "==" if effect.name == "clear" else "")


def _covered(overlay: Overlay, width: int, height: int) -> list[Spot]:
    _, x, y, across, up, *_ = overlay
    left, right, low, high = floor(x), ceil(x + across) - 1, floor(y), ceil(y + up) - 1
    columns = range(max(left, 0), min(right + 1, width))
    spots = [(cx, cy) for cy in range(max(low, 0), min(high + 1, height)) for cx in columns]
    if overlay.shape == "frame":
        return [(cx, cy) for cx, cy in spots if cx in (left, right) or cy in (low, high)]
    if overlay.shape == "disc" and min(across, up) > 2:
        return [
            (cx, cy)
            for cx, cy in spots
            if ((cx + 0.5 - x) / across - 0.5) ** 2 + ((cy + 0.5 - y) / up - 0.5) ** 2 <= 0.25
        ]
    return spots


def _sparks(effect: Effect, step: int) -> list[Spot]:
    reach = 1 + step // 2
    sources = effect.cells[:: 1 + len(effect.cells) // 6]
    return [(x + dx * reach, y + dy * reach) for x, y in sources for dx, dy in _SPARKS]
