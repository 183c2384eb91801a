"""One board: an esper world that is a pure function of its rules, seed, position and input log."""

import itertools
import json
import traceback
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from time import perf_counter_ns
from typing import Any, Self

import esper

from components import KeyChanged, Position, SquareKind, View
from ecs_tetris.engine.errors import ModError, UserError, locate, suggest
from ecs_tetris.engine.frames import aged
from ecs_tetris.engine.mod import Action
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.schedule import Scheduled
from ecs_tetris.engine.snapshot import Snapshot, load_world, save_world
from ecs_tetris.engine.system import Phase, System
from ecs_tetris.engine.tick import Tick

_MICROS = (16_666, 16_667, 16_667)
_STALE_TICKS = 12
"""Events that went undrawn for this long are not worth an animation."""
_numbers = itertools.count(1)


@lru_cache(maxsize=512)
def _stroke(action: str, seat: int) -> tuple[KeyChanged, KeyChanged]:
    """A key going down and up. Logs are mostly the same few keys, so they share the objects."""
    return KeyChanged(action, True, seat), KeyChanged(action, False, seat)


@dataclass(frozen=True, slots=True)
class Ran:
    """What one system did in a traced tick."""

    name: str
    events: tuple[object, ...]
    nanos: int


class World:
    """Owns an esper world, switches to it whenever it is used, and frees it."""

    def __init__(self, rules: Rules, seed: int, position: Position, seats: int = 1) -> None:
        self.rules = rules
        self.seats = seats
        self.seed = seed
        self.position = position
        self.log: list[tuple[int, Any]] = []
        """Every command sent, with the number of ticks that had run before it."""
        self._name: str | None = f"ecs_tetris.{next(_numbers)}"
        self._actions = rules.declared(Action)
        self._routes: dict[type, list[list[object]]] = {}
        self._tick = Tick(seed, position, self._routes)
        self._systems: list[tuple[Scheduled, esper.Processor]] = []
        self._renderers: list[tuple[Scheduled, esper.Processor]] = []
        self._looks = rules
        self._drawn: int | None = None
        self._view = View()
        self.enter()
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        place = None
        try:
            for place in self.rules.schedule:
                if place.phase is not Phase.RENDER:
                    system = self._build(place, self.rules)
                    self._systems.append((place, system))
                    esper.add_processor(system)
            for place, system in self._systems:  # noqa: B007 (the handler names it)
                if isinstance(system, System):
                    system.start(self._tick)
        except UserError:
            raise
        except Exception as error:
            raise self._fault(error, place) from error

    def _build(self, place: Scheduled, rules: Rules) -> esper.Processor:
        if not issubclass(place.system, System):
            return place.system()
        system = place.system.__new__(place.system)
        system.rules = rules
        system.settings = rules[place.settings] if place.settings else None
        system.inbox = self.listen(*system.reads)
        system.__init__()  # type: ignore[misc]
        return system

    @property
    def tick(self) -> int:
        """How many ticks have run."""
        return self._tick.number

    @property
    def over(self) -> str | None:
        """Why the game has ended, or None."""
        return self._tick.over

    def enter(self) -> None:
        """Make this esper's current world, to query it. Every other method does so by itself."""
        if esper.current_world != self._name:
            if self._name is None:
                raise UserError("this game has been closed; start a new one")
            esper.switch_world(self._name)

    def close(self) -> None:
        """Free the esper world."""
        if self._name is not None:
            if esper.current_world == self._name:
                esper.switch_world("default")
            esper.delete_world(self._name)
            self._name = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def press(self, action: str, seat: int = 0) -> None:
        self.send(_stroke(action, seat)[0])

    def release(self, action: str, seat: int = 0) -> None:
        self.send(_stroke(action, seat)[1])

    def tap(self, action: str, seat: int = 0) -> None:
        if action not in self._actions or not 0 <= seat < self.seats:
            raise self._no_such_key(action, seat)
        tick = self._tick
        if tick.over is None:
            down, up = stroke = _stroke(action, seat)
            self.log += (tick.number, down), (tick.number, up)
            for inbox in self._routes.get(KeyChanged, ()):
                inbox += stroke

    def send(self, command: object) -> None:
        """Log a command, for the next tick to see. A game that is over takes none."""
        if type(command) is KeyChanged:
            if command.action not in self._actions or not 0 <= command.seat < self.seats:
                raise self._no_such_key(command.action, command.seat)
        elif self.rules.commands.get(type(command).__name__) is not type(command):
            raise UserError(f'mode "{self.rules.mode}" takes no {type(command).__name__} command')
        tick = self._tick
        if tick.over is None:
            self.log.append((tick.number, command))
            tick.emit(command)

    def _no_such_key(self, action: str, seat: int) -> UserError:
        if action in self._actions:
            return UserError(f"there is no seat {seat}; the last is {self.seats - 1}")
        return UserError(f'unknown action "{action}"; {suggest(action, self._actions)}')

    def listen(self, *kinds: type) -> list[Any]:
        """A list that receives every event of those types from now on. Empty it as you read it."""
        inbox: list[Any] = []
        for kind in kinds:
            self._routes.setdefault(kind, []).append(inbox)
        return inbox

    def unlisten(self, inbox: list[Any]) -> None:
        for inboxes in self._routes.values():
            inboxes[:] = [other for other in inboxes if other is not inbox]

    def step(self, ticks: int = 1, *, seen: bool = False) -> None:
        """Run that many ticks, or until the game is over. If `seen`, the last one renders too."""
        self.enter()
        tick = self._tick
        try:
            while ticks > 0 and tick.over is None:
                ticks -= 1
                tick.number += 1
                tick.micros = _MICROS[tick.number % 3]
                if seen and not ticks:
                    self._process_and_render()
                else:
                    esper.process(tick)
                    if self._drawn is not None and tick.number - self._drawn > _STALE_TICKS:
                        self._forget_frame()
        except Exception as error:
            raise self._fault(error) from error

    def trace(self, *, seen: bool = False) -> Iterator[Ran]:
        """Run one tick, yielding after each system. Read it to the end."""
        self.enter()
        tick = self._tick
        if tick.over is not None:
            return
        tick.number += 1
        tick.micros = _MICROS[tick.number % 3]
        esper.clear_dead_entities()
        events: list[object] = []
        try:
            with self._spying(events):
                for place, system in self._systems + (self._begin_frame() if seen else []):
                    self.enter()
                    began = perf_counter_ns()
                    system.process(tick)
                    nanos = perf_counter_ns() - began
                    yield Ran(place.name, tuple(events), nanos)
                    events.clear()
        except Exception as error:
            raise self._fault(error) from error

    @contextmanager
    def _spying(self, events: list[object]) -> Iterator[None]:
        self._tick._routes = _Spy(self._routes, events)
        try:
            yield
        finally:
            self._tick._routes = self._routes

    def view(self) -> View:
        """The frame for this moment, drawn now if the last tick was not `seen`. Read only."""
        if self._drawn != self._tick.number:
            self.enter()
            try:
                for _, system in self._begin_frame():
                    system.process(self._tick)
            except Exception as error:
                raise self._fault(error) from error
        return self._view

    def restyle(self, rules: Rules) -> None:
        """Take the look settings of `rules`, and nothing else of them."""
        self._looks = self.rules.with_looks_of(rules)
        for inbox in _inboxes(self._renderers):
            self.unlisten(inbox)
        self._renderers = []
        self._forget_frame()

    def _process_and_render(self) -> None:
        renderers = self._begin_frame()
        for _, system in renderers:
            esper.add_processor(system)
        try:
            esper.process(self._tick)
        finally:
            for _, system in renderers:
                esper.remove_processor(type(system))

    def _begin_frame(self) -> list[tuple[Scheduled, esper.Processor]]:
        if not self._renderers:
            places = [place for place in self.rules.schedule if place.phase is Phase.RENDER]
            self._renderers = [(place, self._build(place, self._looks)) for place in places]
        view = View(kinds=self.rules.declared(SquareKind))
        if self._drawn is not None:
            playing = aged(self._view, self._tick.number - self._drawn)
            view.captions, view.effects = playing.captions, playing.effects
        self._tick.view = self._view = view
        self._drawn = self._tick.number
        return self._renderers

    def _forget_frame(self) -> None:
        """Drop the animations that are playing or due. The next `view` draws afresh."""
        for inbox in _inboxes(self._renderers):
            inbox.clear()
        self._view = View()
        self._drawn = self._tick.number - 1

    def state(self, summed: Container[str] | None = None) -> dict[str, Any]:
        """What a player can see, as JSON values, with a checksum that adds the random streams.

        If `summed` is given, only those keys count in it: an old replay knows no newer ones.
        """
        self.enter()
        state: dict[str, Any] = {"tick": self.tick}
        looks: dict[str, Any] = {}
        try:
            for place, system in self._systems:
                if isinstance(system, System):
                    (looks if place.mod.look_only else state).update(system.report())
            state["over"] = self.over
            streams = {name: stream.state for name, stream in self._tick._streams.items()}
            counted = {key: state[key] for key in state if summed is None or key in summed}
            text = json.dumps([counted, streams], sort_keys=True)
        except Exception as error:
            raise self._fault(error) from error
        return looks | state | {"checksum": blake2b(text.encode(), digest_size=8).hexdigest()}

    def snapshot(self) -> Snapshot:
        self.enter()
        tick = self._tick
        unread = list(_inboxes(self._systems))
        engine = (tick.number, tick.over, tick._seed, tick.position, tick._streams, unread)
        data, classes = save_world(engine)
        return Snapshot(self._kinship(), data, classes, self.log, len(self.log))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot. The log goes with it."""
        if snapshot.owner != self._kinship():
            raise UserError("this snapshot is of a game with other rules; restore it there")
        self.enter()
        tick = self._tick
        saved = load_world(snapshot.data, snapshot.classes)
        tick.number, tick.over, tick._seed, tick.position, tick._streams, unread = saved
        for inbox, events in zip(_inboxes(self._systems), unread, strict=True):
            inbox[:] = events
        self.seed, self.position = tick._seed, tick.position
        self.log = snapshot.log[: snapshot.log_length]
        if self._renderers:
            self._forget_frame()

    def _kinship(self) -> object:
        """Equal for games that can take each other's snapshots."""
        return self.rules.fingerprint, [place.system for place, _ in self._systems]

    def _fault(self, error: Exception, place: Scheduled | None = None) -> ModError:
        places = {id(system): place for place, system in self._systems + self._renderers}
        for frame, _ in traceback.walk_tb(error.__traceback__):
            place = place or places.get(id(frame.f_locals.get("self")))
        who = f'system "{place.name}" of mod "{place.mod.name}"' if place else "a system"
        return ModError(f"{who} failed on tick {self.tick}: {locate(error)}")


def _inboxes(systems: list[tuple[Scheduled, esper.Processor]]) -> Iterator[list[Any]]:
    return (system.inbox for _, system in systems if isinstance(system, System))


class _Spy(dict[type, list[list[object]]]):
    """Routes that also copy every event, of whatever type, to `events`."""

    def __init__(self, routes: dict[type, list[list[object]]], events: list[object]) -> None:
        self.routes = routes
        self.events = events

    def get(self, kind: type, default: Any = None) -> list[list[object]]:
        return [*self.routes.get(kind, ()), self.events]
