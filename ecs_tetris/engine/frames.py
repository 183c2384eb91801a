"""Runs the render systems of a game that is on screen, and only for ticks that somebody sees."""

from dataclasses import replace
from typing import TypeVar

from components import Caption, Effect, SquareKind, View
from ecs_tetris.engine.looks import LookTick
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.runner import Runner
from ecs_tetris.engine.stats import Stat, StatReader, draw_stats
from ecs_tetris.engine.tick import Tick
from ecs_tetris.engine.vetting import vet_view

Animation = TypeVar("Animation", Caption, Effect)

_STALE_TICKS = 12
"""Events that went undrawn for this long are not worth an animation."""


class Frames:
    """The views of one game. Each starts from the animations that the last one left playing."""

    def __init__(
        self, rules: Rules, tick: Tick, look_tick: LookTick, renderers: Runner, read: StatReader
    ) -> None:
        self.renderers = renderers
        self._kinds = rules.declared(SquareKind)
        self._stats = rules.declared(Stat)
        self._read_stat = read
        self._tick = tick
        self._look_tick = look_tick
        drawers = (place.mod for place, _ in renderers.systems if place.mod is not rules.mods[0])
        self._mods = list(dict.fromkeys(mod.name for mod in drawers))
        self._view = View()
        self._drawn = tick.number - 1

    def begin(self) -> None:
        """Give the tick a new view, empty but for the animations that are still playing."""
        last, ticks = self._view, self._tick.number - self._drawn
        captions, effects = _older(last.captions, ticks), _older(last.effects, ticks)
        self._view = View(kinds=self._kinds, captions=captions, effects=effects)
        self._look_tick.view = self._view
        self._drawn = self._tick.number

    def draw(self) -> None:
        self.begin()
        self.renderers.run(self._tick)
        self.finish()

    def finish(self) -> None:
        draw_stats(self._view, self._stats, self._read_stat)
        if self._mods:
            vet_view(self._view, self._mods, self._tick.number)

    def skip(self) -> None:
        """Note that a tick has run unseen."""
        if self._tick.number - self._drawn > _STALE_TICKS:
            self.forget()

    def current(self) -> View:
        """Return the view of this tick, drawing it if that has not been done."""
        if self._drawn != self._tick.number:
            self.draw()
        return self._view

    def forget(self) -> None:
        """Drop the animations that are playing or due, and have the next view drawn afresh."""
        for inbox in self.renderers.inboxes:
            inbox.clear()
        self._view = View()
        self._drawn = self._tick.number - 1


def aged(view: View, ticks: int) -> View:
    """Return the same frame, with its animations that many ticks further on."""
    return replace(view, captions=_older(view.captions, ticks), effects=_older(view.effects, ticks))


def _older(playing: list[Animation], ticks: int) -> list[Animation]:
    return [item._replace(age=age) for item in playing if (age := item.age + ticks) < item.life]
