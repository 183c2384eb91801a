"""Animations and captions."""

from components import (
    Caption,
    ClearScored,
    Effect,
    GameEnded,
    Label,
    LevelReached,
    LinesCleared,
    PieceLocked,
    PieceMoved,
    RowsRisen,
    View,
)
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import clear_name, shapes

ENDING_TICKS = 36


class RenderEffects(System):
    """Starts the flashes, sweeps and captions that play over the running game."""

    phase = Phase.RENDER
    reads = (PieceMoved, PieceLocked, LinesCleared, ClearScored, LevelReached, RowsRisen, GameEnded)
    reactive = True

    def process(self, tick: Tick) -> None:
        view = tick.view
        fallen: dict[int, int] = {}
        for event in self.read():
            match event:
                case PieceMoved(player, cause="hard_drop", dy=dy):
                    fallen[player] = -dy
                case PieceMoved(cause="shift", dx=dx):
                    wall = view.width if dx > 0 else -1
                    touching = [(wall, y) for x, y in view.in_play if abs(x - wall) == 1]
                    if touching:
                        view.effects.append(Effect("bump", (min(touching),), life=10))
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
                    view.effects += shards(view, event)
                    if len(cleared) >= 4:
                        view.effects.append(Effect("burst", cells, "cyan", life=36))
                case ClearScored():
                    shape = self.rules.derive(shapes).get(event.piece)
                    piece = event.piece if shape and not shape.spins else "T"
                    view.announce("clear", *captions(event, piece))
                    if event.spin == "full":
                        swept = [e for e in view.effects if e.name == "clear" and not e.age]
                        view.effects += [Effect("burst", e.cells, "purple", 36) for e in swept]
                    if event.perfect:
                        view.effects.append(Effect("shine", colour="yellow", life=60))
                case LevelReached(level):
                    view.announce("level", Caption(f"Level {level}", "green"))
                case RowsRisen():
                    drop_flashes(view)
                    view.effects.append(Effect("shake", life=10))
                case GameEnded() if view.lost:
                    view.effects.append(Effect("crumble", life=ENDING_TICKS))
                case GameEnded("goal"):
                    view.effects.append(Effect("shine", colour="cyan", life=ENDING_TICKS))


def shards(view: View, cleared: LinesCleared) -> list[Effect]:
    """Return an effect for each colour. The more rows, the longer and the further they fly."""
    cells: dict[str, list[tuple[int, int]]] = {}
    for x, y, kind in cleared.kinds:
        colour = view.kinds[kind].colour if kind in view.kinds else "grey"
        cells.setdefault(colour, []).append((x, y))
    life = 20 + 8 * min(len(cleared.rows), 4)
    return [Effect("shards", tuple(sorted(cells[each])), each, life) for each in sorted(cells)]


def drop_flashes(view: View) -> None:
    """Stop the flashes, since the squares that they lit have moved."""
    view.effects = [effect for effect in view.effects if effect.name != "flash"]


def captions(clear: ClearScored, piece: str) -> list[Caption]:
    colour = "purple" if clear.spin != "none" else "cyan" if clear.lines >= 4 else "white"
    found = [Caption(clear_name(clear.spin, clear.lines, piece), colour, large=colour != "white")]
    if clear.back_to_back:
        times = f" ×{clear.back_to_back}" if clear.back_to_back > 1 else ""
        found.append(Caption(Label(f"Back-to-back{times}", "back_to_back"), "orange"))
    if clear.combo:
        found.append(Caption(Label(f"Combo {clear.combo}", "combo"), "green"))
    if clear.perfect:
        found.append(Caption(Label("Perfect clear", "perfect"), "yellow", large=True, life=150))
    return found
