"""Animations and captions."""

from components import (
    Caption,
    ClearScored,
    Effect,
    LevelReached,
    LinesCleared,
    PieceLocked,
    PieceMoved,
    RowsRisen,
    View,
)
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import clear_name, shapes


class RenderEffects(System):
    """Starts the flashes, sweeps and captions that play over the running game."""

    phase = Phase.RENDER
    reads = (PieceMoved, PieceLocked, LinesCleared, ClearScored, LevelReached, RowsRisen)
    reactive = True

    def process(self, tick: Tick) -> None:
        view = tick.view
        fallen: dict[int, int] = {}
        for event in self.read():
            match event:
                case PieceMoved(player, cause="hard_drop", dy=dy):
                    fallen[player] = -dy
                case PieceLocked(player, kind, cells=cells):
                    view.effects.append(Effect("flash", cells, life=10))
                    if rows := fallen.pop(player, 0):
                        path = {(x, y + up) for x, y in cells for up in range(1, rows + 1)}
                        trail = tuple(sorted(path.difference(cells)))
                        colour = self.rules.derive(shapes)[kind].colour
                        view.effects.append(Effect("trail", trail, colour, life=12))
                case LinesCleared(rows=cleared):
                    drop_flashes(view)
                    cells = tuple((x, y) for y in cleared for x in range(view.width))
                    view.effects.append(Effect("clear", cells, life=20))
                    if len(cleared) >= 4:
                        view.effects.append(Effect("burst", cells, "cyan", life=36))
                case ClearScored():
                    shape = self.rules.derive(shapes).get(event.piece)
                    piece = event.piece if shape and not shape.spins else "T"
                    announce(view, "clear", captions(event, piece))
                case LevelReached(level):
                    announce(view, "level", [Caption(f"Level {level}", "green", group="level")])
                case RowsRisen():
                    drop_flashes(view)
                    view.effects.append(Effect("shake", life=10))


def drop_flashes(view: View) -> None:
    """Stop the flashes, since the squares that they lit have moved."""
    view.effects = [effect for effect in view.effects if effect.name != "flash"]


def announce(view: View, group: str, new: list[Caption]) -> None:
    view.captions = [caption for caption in view.captions if caption.group != group] + new


def captions(clear: ClearScored, piece: str) -> list[Caption]:
    colour = "purple" if clear.spin != "none" else "cyan" if clear.lines >= 4 else "white"
    found = [Caption(clear_name(clear.spin, clear.lines, piece), colour, large=colour != "white")]
    if clear.back_to_back:
        times = f" ×{clear.back_to_back}" if clear.back_to_back > 1 else ""
        found.append(Caption(f"Back-to-back{times}", "orange"))
    if clear.combo:
        found.append(Caption(f"Combo {clear.combo}", "green"))
    if clear.perfect:
        found.append(Caption("Perfect clear", "yellow", large=True, life=150))
    return [caption._replace(group="clear") for caption in found]
