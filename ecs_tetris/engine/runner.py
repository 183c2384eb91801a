"""The runner builds the systems of one game, and is the only code that calls their `process`."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter_ns
from typing import Any

import esper

from ecs_tetris.engine.errors import ModError, locate
from ecs_tetris.engine.looks import LookTick
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.schedule import Scheduled
from ecs_tetris.engine.system import System
from ecs_tetris.engine.tick import Tick
from ecs_tetris.engine.traits import Phase

Step = tuple[Callable[[Tick], None], object]
"""A system's `process`, and something that is true whenever it is due: True, or its inbox."""

_HINTS = {
    "settings": "; subclass System[YourSettings] to get them",
    "view": "; only a system with phase = Phase.RENDER can draw",
}


@dataclass(frozen=True, slots=True)
class Ran:
    """What one system did in a traced tick."""

    name: str
    events: tuple[object, ...]
    nanos: int


Observer = Callable[[Ran], object]


class Runner:
    """Runs some systems in order. One that only reacts is skipped while its inbox is empty.

    Render systems and those of look-only mods get `look_tick`, through which they reach no rule.
    """

    def __init__(
        self,
        places: Iterable[Scheduled],
        rules: Rules,
        listen: Callable[..., list[Any]],
        look_tick: LookTick,
    ) -> None:
        self.systems = [(place, _build(place, rules, listen)) for place in places]
        self.inboxes = [system.inbox for _, system in self.systems if isinstance(system, System)]
        self._looks = [p.phase is Phase.RENDER or p.mod in rules.looks for p, _ in self.systems]
        self._look_tick = look_tick
        self._steps: list[Step] = []
        for (_, system), is_look in zip(self.systems, self._looks, strict=True):
            process = partial(self._look, system.process) if is_look else system.process
            idle = getattr(system.process, "__func__", None) is System.process
            reacts = isinstance(system, System) and (system.reactive or idle)
            self._steps.append((process, getattr(system, "inbox", True) if reacts else True))
            if is_look and isinstance(system, System):
                look_tick.subscribe(system.inbox, system.reads)
        self._current_steps = self._steps

    def _look(self, method: Callable[[Tick], None], tick: Tick) -> None:
        method(self._look_tick.follow())

    def start(self, tick: Tick, *, deliver: bool) -> None:
        """Add the systems to esper's current world, and start each.

        With `deliver`, a system reads what those before it have emitted at once, as on any tick.
        """
        for (_, system), is_look in zip(self.systems, self._looks, strict=True):
            esper.add_processor(system)
            if isinstance(system, System) and not is_look:
                for kind in system.amends:
                    tick._amenders.setdefault(kind, []).append(system.amend)
        for (_, system), is_look, step in zip(self.systems, self._looks, self._steps, strict=True):
            if isinstance(system, System):
                system.start(self._look_tick.follow() if is_look else tick)
                if deliver and system.inbox:
                    # A timer such as `tick.number % 300 == 0` must not take this for its turn.
                    tick.number = 0 if system.reactive else 1
                    self.run(tick, [step])
                    tick.number = 0

    def run(self, tick: Tick, steps: Sequence[Step] = ()) -> None:
        """Run every system once, or only the given steps."""
        for process, due in steps or self._current_steps:
            if due:
                process(tick)

    def trace(self, tick: Tick) -> Iterator[Ran]:
        """Do as `run` does, but pause after each system to say what it did."""
        for index in range(len(self._steps)):
            yield self._measure(index, tick)

    def observe(self, observer: Observer | None) -> None:
        """Have `run` tell the observer what each system does. With None, it stops doing so."""
        self._current_steps = self._steps
        if observer:
            indices = range(len(self._steps))
            self._current_steps = [(partial(self._report, observer, i), True) for i in indices]

    def _report(self, observer: Observer, index: int, tick: Tick) -> None:
        observer(self._measure(index, tick))

    def _measure(self, index: int, tick: Tick) -> Ran:
        with tick._recording([]) as events:
            began = perf_counter_ns()
            self.run(tick, [self._steps[index]])
            nanos = perf_counter_ns() - began
        return Ran(self.systems[index][0].name, tuple(events), nanos)


def _build(place: Scheduled, rules: Rules, listen: Callable[..., list[Any]]) -> esper.Processor:
    """Make a system, with its rules, settings and inbox in place before its `__init__` runs."""
    if not issubclass(place.system, System):
        return place.system()
    system = place.system.__new__(place.system)
    system.rules = rules
    if place.settings:
        system.settings = rules[place.settings]
    system.inbox = listen(*system.reads)
    system.__init__()  # type: ignore[misc]
    return system


def blame(error: Exception, rules: Rules, tick: int) -> ModError:
    """Return the error with the mod, system, tick, file and line that it came from."""
    if isinstance(error, ModError) and error.__cause__ is None:
        return error
    places: dict[type, Scheduled] = {place.system: place for place in rules.schedule}
    selves = (frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__))
    blamed = [places[type(each)] for each in selves if type(each) in places]
    who = f'system "{blamed[-1].name}" of mod "{blamed[-1].mod.name}"' if blamed else "a system"
    hint = _HINTS.get(error.name or "", "") if isinstance(error, AttributeError) else ""
    return ModError(f"{who} failed on tick {tick}: {locate(error)}{hint}")
