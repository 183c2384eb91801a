"""From keys to steps."""

from components import KeyChanged, LevelReached
from ecs_tetris import Action, System, Tick, single, ticks

from .components import Stride
from .events import Caught, WalkWanted
from .phases import BeastPhase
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
    """

    phase = BeastPhase.INPUT
    reads = (KeyChanged, Caught, LevelReached)
    emits = (WalkWanted,)

    def process(self, tick: Tick) -> None:
        stride = single(Stride)
        for event in self.read():
            match event:
                case Caught() | LevelReached():
                    stride.held.clear()
                case KeyChanged(action, down) if action in STEPS:
                    stride.held = [other for other in stride.held if other != action]
                    if down:
                        stride.held.append(action)
                        stride.due = tick.number + ticks(self.settings.repeat_delay_ms)
                        tick.emit(WalkWanted(STEPS[action]))
        if stride.held and tick.number >= stride.due:
            stride.due = tick.number + ticks(self.settings.repeat_ms)
            tick.emit(WalkWanted(STEPS[stride.held[-1]]))
