"""One board: an esper world that is a pure function of its rules, seed, position and input log."""

import itertools
import json
from collections.abc import Container, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Self

import esper

from components import KeyChanged, OpponentsChanged, Position, View
from ecs_tetris.engine.errors import ModError, UserError, suggest
from ecs_tetris.engine.frames import Frames
from ecs_tetris.engine.looks import LookTick, look_inputs
from ecs_tetris.engine.messages import Contacts
from ecs_tetris.engine.mod import Action
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.runner import Observer, Ran, Runner, blame
from ecs_tetris.engine.snapshot import Snapshot, load_world, save_world
from ecs_tetris.engine.stats import Reading, Stat
from ecs_tetris.engine.system import System
from ecs_tetris.engine.tick import Tick
from ecs_tetris.engine.traits import Phase

_MICROS = (16_666, 16_667, 16_667)
_numbers = itertools.count(1)


@lru_cache(maxsize=512)
def _key_events(action: str, seat: int) -> tuple[KeyChanged, KeyChanged]:
    """Return a key going down and up. Logs are mostly the same few keys, so these are shared."""
    return KeyChanged(action, True, seat), KeyChanged(action, False, seat)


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
        self._tick._messages = rules.messages
        self._tick._contacts = Contacts() if rules.knows_opponents else None
        self._look_tick = LookTick(self._tick, rules)
        self._look_inputs = rules.derive(look_inputs)
        self._looks = rules
        self._frames: Frames | None = None
        self._observer: Observer | None = None
        self.enter()
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        try:
            places = (place for place in self.rules.schedule if place.phase is not Phase.RENDER)
            self._runner = Runner(places, self.rules, self.listen, self._look_tick)
            self._runner.start(self._tick, deliver=self.rules.revision > 1)
        except UserError:
            raise
        except Exception as error:
            raise self._fault(error) from error

    @property
    def tick(self) -> int:
        """Return how many ticks have run."""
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
        self.send(_key_events(action, seat)[0])

    def release(self, action: str, seat: int = 0) -> None:
        self.send(_key_events(action, seat)[1])

    def tap(self, action: str, seat: int = 0) -> None:
        if action not in self._actions or not 0 <= seat < self.seats:
            raise self._no_such_key(action, seat)
        tick = self._tick
        if action in self._look_inputs or KeyChanged in tick._amenders:
            self.press(action, seat)
            self.release(action, seat)
        elif tick.over is None:
            down, up = both = _key_events(action, seat)
            self.log += (tick.number, down), (tick.number, up)
            for inbox in self._routes.get(KeyChanged, ()):
                inbox += both

    def send(self, command: object) -> None:
        """Log a command, for the next tick to see. A game that is over takes none."""
        if type(command) is KeyChanged:
            if command.action not in self._actions or not 0 <= command.seat < self.seats:
                raise self._no_such_key(command.action, command.seat)
        elif self.rules.commands.get(type(command).__name__) is not type(command):
            raise UserError(f'mode "{self.rules.mode}" takes no {type(command).__name__} command')
        tick = self._tick
        if tick.over is not None:
            return
        if (command.action if type(command) is KeyChanged else type(command)) in self._look_inputs:
            self._look_tick.deliver(command)
            return
        self.log.append((tick.number, command))
        if type(command) is OpponentsChanged and tick._contacts:
            tick._contacts.opponents = {opponent.seat: opponent for opponent in command.opponents}
            tick._contacts.target = command.target
        if type(command) not in tick._amenders:
            tick.emit(command)
            return
        self.enter()
        try:
            tick.emit(command)
        except Exception as error:
            raise self._fault(error) from error

    def _no_such_key(self, action: str, seat: int) -> UserError:
        if action in self._actions:
            return UserError(f"there is no seat {seat}; the last is {self.seats - 1}")
        return UserError(f'unknown action "{action}"; {suggest(action, self._actions)}')

    def listen(self, *kinds: type) -> list[Any]:
        """Return a list that receives those events from now on. Empty it as you read it."""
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
        tick, run = self._tick, self._runner.run
        last = tick.number + ticks
        try:
            while tick.number < last and tick.over is None:
                tick.number += 1
                tick.micros = _MICROS[tick.number % 3]
                esper.clear_dead_entities()
                if seen and tick.number == last:
                    frames = self._on_screen()
                    run(tick)
                    frames.draw()
                else:
                    run(tick)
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
        try:
            runners = [self._runner, self._on_screen().renderers] if seen else [self._runner]
            if seen:
                self._on_screen().begin()
            for runner in runners:
                for ran in runner.trace(tick):
                    yield ran
                    self.enter()
            if seen:
                self._on_screen().finish()
        except Exception as error:
            raise self._fault(error) from error

    def observe(self, observer: Observer | None) -> None:
        """Call `observer` after each system from now on, whoever runs the game. None stops it."""
        self._observer = observer
        self._runner.observe(observer)
        if self._frames:
            self._frames.renderers.observe(observer)

    def view(self) -> View:
        """Return the frame of this moment, drawn now if the last tick was not `seen`."""
        self.enter()
        try:
            return self._on_screen().current()
        except Exception as error:
            raise self._fault(error) from error

    def restyle(self, rules: Rules) -> None:
        """Take the look settings of `rules`, and nothing else of them."""
        self._looks = self.rules.with_looks_of(rules)
        for inbox in self._frames.renderers.inboxes if self._frames else ():
            self.unlisten(inbox)
            self._look_tick.unsubscribe(inbox)
        self._frames = None

    def _on_screen(self) -> Frames:
        if self._frames is None:
            places = (place for place in self.rules.schedule if place.phase is Phase.RENDER)
            renderers = Runner(places, self._looks, self.listen, self._look_tick)
            renderers.observe(self._observer)
            self._frames = Frames(self.rules, self._tick, self._look_tick, renderers, self._read)
        return self._frames

    def state(self, summed: Container[str] | None = None) -> dict[str, Any]:
        """Return what a player can see as JSON values, and a checksum that adds the streams.

        If `summed` is given, only those keys count in it: an old replay knows no newer ones.
        """
        self.enter()
        state: dict[str, Any] = {"tick": self.tick}
        unsummed: set[str] = set()
        try:
            for place, system in self._runner.systems:
                if isinstance(system, System):
                    report = system.report()
                    if place.mod.look_only:
                        report = {key: report[key] for key in report if key not in state}
                    state.update(report)
                    unsummed.difference_update(report)
                    unsummed.update(report if place.mod.look_only else system.derived)
            state["over"] = self.over
            streams = {name: stream.state for name, stream in self._tick._streams.items()}
            counted = {
                key: state[key]
                for key in state
                if key not in unsummed and (summed is None or key in summed)
            }
            text = json.dumps([counted, streams], sort_keys=True)
        except Exception as error:
            raise self._fault(error) from error
        if self.rules.declared(Stat):
            state.setdefault("stats", {name: stat.value for name, stat in self.stats().items()})
        return state | {"checksum": blake2b(text.encode(), digest_size=8).hexdigest()}

    def stats(self) -> dict[str, Reading]:
        """Return what each `Stat` that the mods declare comes to now, by name."""
        self.enter()
        stats = self.rules.declared(Stat)
        return {name: reading for name, stat in stats.items() if (reading := self._read(stat))}

    def _read(self, stat: Stat) -> Reading | None:
        """Read one statistic. The bench returns None for one that it cannot read."""
        return stat.read(self._look_tick.follow())

    def snapshot(self) -> Snapshot:
        self.enter()
        tick = self._tick
        unread = self._runner.inboxes
        engine = (tick.number, tick.over, tick._seed, tick.position, tick._streams, unread)
        data, classes = save_world((engine, tick._contacts, self._look_tick._streams))
        return Snapshot(self._compatibility_key(), data, classes, self.log, len(self.log))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot. The log goes with it."""
        if snapshot.owner != self._compatibility_key():
            raise UserError("this snapshot is of a game with other rules; restore it there")
        self.enter()
        tick = self._tick
        saved, tick._contacts, self._look_tick._streams = load_world(
            snapshot.data, snapshot.classes
        )
        tick.number, tick.over, tick._seed, tick.position, tick._streams, unread = saved
        for inbox, events in zip(self._runner.inboxes, unread, strict=True):
            inbox[:] = events
        self.seed, self.position = tick._seed, tick.position
        self.log = snapshot.log[: snapshot.log_length]
        if self._frames:
            self._frames.forget()

    def _compatibility_key(self) -> object:
        """Return a value that is equal for games that can take each other's snapshots."""
        systems = [place.system for place, _ in self._runner.systems]
        return self.rules.fingerprint, self.rules.revision, systems

    def _fault(self, error: Exception) -> ModError:
        return blame(error, self.rules, self.tick)
