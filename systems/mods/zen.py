"""No losing: a stack that reaches the top is swept away."""

from dataclasses import dataclass

from components import Caption, Effect, Playfield, ToppedOut
from ecs_tetris import Help, Mod, Phase, System, Tick, single
from ecs_tetris.stacking import remove_rows, stack_height


@dataclass(slots=True)
class Swept:
    cells: tuple[tuple[int, int], ...]


class Sweep(System):
    """Empties the playfield where the game would have ended."""

    replaces = "lose"
    reads = (ToppedOut,)
    emits = (Swept,)
    reactive = True

    def start(self, tick: Tick) -> None:
        # Replays of the first release rely on this, as their tick 0 delivers no events by itself.
        self.process(tick)

    def process(self, tick: Tick) -> None:
        if self.read():
            field = single(Playfield)
            visible = enumerate(field.squares[: field.height])
            tick.emit(Swept(tuple((x, y) for y, row in visible for x in sorted(row))))
            remove_rows(field, range(stack_height(field)))


class RenderSweep(System):
    """Shows the stack being swept away."""

    phase = Phase.RENDER
    reads = (Swept,)

    def process(self, tick: Tick) -> None:
        for swept in self.read(Swept):
            tick.view.effects.append(Effect("clear", swept.cells, life=30))
            tick.view.captions.append(Caption("Fresh start", "green"))


mod = Mod(
    "zen",
    systems=[Sweep, RenderSweep],
    declares=[Help("Zen", "You cannot lose. If the stack reaches the top, you start afresh.")],
)
