"""Runs the render systems of a game that is on screen, and only for ticks that somebody sees."""

from dataclasses import replace

import esper

from components import SquareKind, View
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.running import Running, inboxes
from ecs_tetris.engine.tick import Tick
from ecs_tetris.engine.vetting import vet_view

_STALE_TICKS = 12
"""Events that went undrawn for this long are not worth an animation."""


class Frames:
    def __init__(self, rules: Rules, tick: Tick, renderers: list[Running]) -> None:
        self.renderers = renderers
        self._kinds = rules.declared(SquareKind)
        self._tick = tick
        drawers = (place.mod for place, _ in renderers if place.mod is not rules.mods[0])
        self._mods = list(dict.fromkeys(mod.name for mod in drawers))
        self._view = View()
        self._drawn = tick.number - 1

    def begin(self) -> None:
        """Give the tick a new view, empty but for the animations that are still playing."""
        playing = aged(self._view, self._tick.number - self._drawn)
        self._view = View(kinds=self._kinds, captions=playing.captions, effects=playing.effects)
        self._tick.view = self._view
        self._drawn = self._tick.number

    def process(self) -> None:
        """Run the tick, with the render systems as its last processors."""
        self.begin()
        for _, system in self.renderers:
            esper.add_processor(system)
        try:
            esper.process(self._tick)
        finally:
            for _, system in self.renderers:
                esper.remove_processor(type(system))
        self.finish()

    def finish(self) -> None:
        if self._mods:
            vet_view(self._view, self._mods, self._tick.number)

    def skip(self) -> None:
        """A tick has run unseen."""
        if self._tick.number - self._drawn > _STALE_TICKS:
            self.forget()

    def current(self) -> View:
        if self._drawn != self._tick.number:
            self.begin()
            for _, system in self.renderers:
                system.process(self._tick)
            self.finish()
        return self._view

    def forget(self) -> None:
        """Drop the animations that are playing or due, and have the next view drawn afresh."""
        for inbox in inboxes(self.renderers):
            inbox.clear()
        self._view = View()
        self._drawn = self._tick.number - 1


def aged(view: View, ticks: int) -> View:
    """The same frame, with its animations that many ticks further on."""
    captions = [item._replace(age=item.age + ticks) for item in view.captions]
    effects = [item._replace(age=item.age + ticks) for item in view.effects]
    return replace(
        view,
        captions=[item for item in captions if item.age < item.life],
        effects=[item for item in effects if item.age < item.life],
    )
