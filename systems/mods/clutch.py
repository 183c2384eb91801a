"""After a clear, a new piece that does not fit is raised until it does."""

from dataclasses import dataclass

from components import Caption, Player, Playfield, SpawnWanted, Turn
from ecs_tetris import Help, Mod, Phase, System, Tick, components_of, single
from ecs_tetris.stacking import fits, obstacles, shapes


@dataclass(slots=True)
class Clutched:
    player: int


class Clutch(System):
    """Raises a piece that would be blocked out to the first free row, if the last lock cleared."""

    phase = Phase.SPAWN
    amends = (SpawnWanted,)
    emits = (Clutched,)

    def amend(self, tick: Tick, wanted: SpawnWanted) -> None:
        player, turn = components_of(wanted.player, Player, Turn)
        if not turn.lines:
            return
        field, state = single(Playfield), self.rules.derive(shapes)[wanted.kind].states[0]
        rows = obstacles(self.rules, field, player)
        heights = range(wanted.y, len(rows))
        free = (y for y in heights if fits(rows, field.width, state, wanted.x, y))
        if (y := next(free, wanted.y)) != wanted.y:
            wanted.y = y
            tick.emit(Clutched(wanted.player))


class RenderClutch(System):
    """Says that a clear has saved the player."""

    phase = Phase.RENDER
    reads = (Clutched,)
    reactive = True

    def process(self, tick: Tick) -> None:
        self.read()
        tick.view.captions.append(Caption("Clutch", "red", large=True, group="clear"))


mod = Mod(
    "clutch",
    systems=[Clutch, RenderClutch],
    declares=[Help("Clutch", "After a clear, a new piece that does not fit starts higher up.")],
)
