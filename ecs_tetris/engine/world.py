"""One board: an esper world that is a pure function of its rules, seed, position and input log."""

import itertools
import json
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from time import perf_counter_ns
from typing import Any, Self

import esper

from components import KeyChanged, Position, View
from ecs_tetris.engine.errors import ModError, UserError, suggest
from ecs_tetris.engine.frames import Frames
from ecs_tetris.engine.mod import Action
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.running import Running, blame, build, inboxes
from ecs_tetris.engine.snapshot import Snapshot, load_world, save_world
from ecs_tetris.engine.system import Phase, System
from ecs_tetris.engine.tick import Tick

_MICROS = (16_666, 16_667, 16_667)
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
        self._routes: dict[type, list[list[object]]] = {type: [_NotAnEvent()]}
        self._tick = Tick(seed, position, self._routes)
        self._systems: list[Running] = []
        self._looks = rules
        self._frames: Frames | None = None
        self.enter()
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        try:
            places = (place for place in self.rules.schedule if place.phase is not Phase.RENDER)
            self._systems = [build(place, self.rules, self.listen) for place in places]
            for _, system in self._systems:
                esper.add_processor(system)
                if isinstance(system, System):
                    system.start(self._tick)
        except UserError:
            raise
        except Exception as error:
            raise self._fault(error) from error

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

    def end(self, reason: str) -> None:
        """End the game between ticks, so that its view has the results. It is not logged."""
        self._tick.end(reason)
        if self._frames:
            self._frames.forget()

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
        for route in self._routes.values():
            route[:] = [other for other in route if other is not inbox]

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
                    self._on_screen().process()
                else:
                    esper.process(tick)
                    if self._frames:
                        self._frames.skip()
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
            if seen:
                self._on_screen().begin()
            with self._spying(events):
                for place, system in self._systems + (self._on_screen().renderers if seen else []):
                    self.enter()
                    began = perf_counter_ns()
                    system.process(tick)
                    nanos = perf_counter_ns() - began
                    yield Ran(place.name, tuple(events), nanos)
                    events.clear()
            if seen:
                self._on_screen().finish()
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
        self.enter()
        try:
            return self._on_screen().current()
        except Exception as error:
            raise self._fault(error) from error

    def restyle(self, rules: Rules) -> None:
        """Take the look settings of `rules`, and nothing else of them."""
        self._looks = self.rules.with_looks_of(rules)
        for inbox in inboxes(self._frames.renderers if self._frames else ()):
            self.unlisten(inbox)
        self._frames = None

    def _on_screen(self) -> Frames:
        if self._frames is None:
            places = (place for place in self.rules.schedule if place.phase is Phase.RENDER)
            renderers = [build(place, self._looks, self.listen) for place in places]
            self._frames = Frames(self.rules, self._tick, renderers)
        return self._frames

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
        unread = list(inboxes(self._systems))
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
        for inbox, events in zip(inboxes(self._systems), unread, strict=True):
            inbox[:] = events
        self.seed, self.position = tick._seed, tick.position
        self.log = snapshot.log[: snapshot.log_length]
        if self._frames:
            self._frames.forget()

    def _kinship(self) -> object:
        """Equal for games that can take each other's snapshots."""
        return self.rules.fingerprint, [place.system for place, _ in self._systems]

    def _fault(self, error: Exception) -> ModError:
        return blame(error, self.rules, self.tick)


class _NotAnEvent(list[object]):
    """Where a class ends up that was emitted in place of an instance."""

    def append(self, kind: Any) -> None:
        raise TypeError(f"emit an event, not its class: {kind.__name__}(...)")


class _Spy(dict[type, list[list[object]]]):
    """Routes that also copy every event, of whatever type, to `events`."""

    def __init__(self, routes: dict[type, list[list[object]]], events: list[object]) -> None:
        self.routes = routes
        self.events = events

    def get(self, kind: type, default: Any = None) -> list[list[object]]:
        return [*self.routes.get(kind, ()), self.events]
