"""From keys to steps."""

from components import KeyChanged, LevelReached
from ecs_tetris import Action, Phase, System, Tick, ticks

from .arena import the
from .components import Stride
from .events import Caught, WalkWanted
from .settings import BeastSettings

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
ACTIONS = (
    Action("left", "Walk left", ["Left", "A"], pad=["Left"], early=True),
    Action("right", "Walk right", ["Right", "D"], pad=["Right"], early=True),
    Action("up", "Walk up", ["Up", "W"], pad=["Up"], early=True),
    Action("down", "Walk down", ["Down", "S"], pad=["Down"], early=True),
)


class Input(System[BeastSettings]):
    """A press is one step, at once. A held key repeats; of two, the later one does.

    A player who has just been put somewhere new stands still until the next press.
    Reads KeyChanged, Caught and LevelReached; emits WalkWanted.
    """

    phase = Phase.INPUT
    reads = (KeyChanged, Caught, LevelReached)

    def process(self, tick: Tick) -> None:
        stride = the(Stride)
        for event in self.read():
            if type(event) is not KeyChanged:
                stride.held.clear()
            elif event.action in STEPS:
                stride.held = [action for action in stride.held if action != event.action]
                if event.down:
                    stride.held.append(event.action)
                    stride.due = tick.number + ticks(self.settings.repeat_delay_ms)
                    tick.emit(WalkWanted(STEPS[event.action]))
        if stride.held and tick.number >= stride.due:
            stride.due = tick.number + ticks(self.settings.repeat_ms)
            tick.emit(WalkWanted(STEPS[stride.held[-1]]))
