"""Plays games with random input, and notes every change, so that two runs can be compared."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

import esper
import msgspec

from components import GARBAGE, AttackArrived, KeyChanged, Position
from ecs_tetris.engine import Action, Rules, Stream, World
from ecs_tetris.mods.echo import Echo
from ecs_tetris.stacking import PlayfieldSettings

GAME_TICKS = 1000
"""A trial starts a new game after this many ticks at the latest."""
DRAW_EVERY = 3
RESTORE_EVERY = 41
DETOUR = 7
"""A game runs on for this many ticks before its snapshot is restored."""
GAP = 4
"""The rows that a game starts with have this many empty cells."""


@dataclass(frozen=True)
class Trial:
    """One way of playing. All but `seed`, `ticks` and `actions` should change nothing."""

    seed: int
    ticks: int
    actions: tuple[str, ...]
    drawn: bool = False
    restored: bool = False
    by_system: bool = False
    """Look after each system, not only after each tick. It is ten times slower."""
    results_only: bool = False
    """Look only at what a replay would verify, not at components."""


class Change(NamedTuple):
    game: int
    tick: int
    place: int
    """This is its system's index in the running order, or -1 if that is not known."""
    digests: dict[str, bytes]
    """By the name of what changed: a component's type, or an event's."""


def play(rules: Rules, trial: Trial) -> list[Change]:
    """Play the trial, and return its changes in order. Raises ModError if a system fails."""
    changes: list[Change] = []
    played = number = 0
    while played < trial.ticks:
        number += 1
        last: dict[str, bytes] = {}
        tick = 0
        for tick, place, digests, events in _game(rules, trial, number, trial.ticks - played):
            changed = {
                n: digests.get(n, b"") for n in digests | last if digests.get(n) != last.get(n)
            }
            if changed or events:
                changes.append(Change(number, tick, place, changed | events))
            last = digests
        played += max(tick, 1)
    return changes


def _game(
    rules: Rules, trial: Trial, number: int, most: int
) -> Iterator[tuple[int, int, dict[str, bytes], dict[str, bytes]]]:
    seed, position = trial.seed + number, _position(rules, number)
    stream = Stream(seed, "input")
    places = {place.name: index for index, place in enumerate(rules.schedule)}
    seats = _playfield(rules).seats
    game = World(rules, seed, position, seats)
    try:
        echo = Echo(game)
        yield 0, -1, _digests(game, trial), {}
        while game.tick < min(most, GAME_TICKS) and not game.over:
            if trial.restored and game.tick % RESTORE_EVERY == 1:
                # The detour moves on whatever a module keeps; the new game has new systems.
                snapshot = game.snapshot()
                game.step(DETOUR)
                game.close()
                game = World(rules, seed, position, seats)
                echo = Echo(game)
                game.restore(snapshot)
            _send_input(game, stream, trial.actions)
            seen = trial.drawn and game.tick % DRAW_EVERY == 0
            if trial.by_system:
                for ran in game.trace(seen=seen):
                    events = _events(ran.events, trial)
                    yield game.tick, places[ran.name], _digests(game, trial), events
            else:
                game.step(seen=seen)
                yield game.tick, -1, _digests(game, trial), {}
            echo.answer()
        if trial.drawn:
            game.view()
    finally:
        game.close()


def _playfield(rules: Rules) -> PlayfieldSettings:
    return rules.get(PlayfieldSettings) or PlayfieldSettings()


def _position(rules: Rules, number: int) -> Position:
    """Random keys hardly ever fill a row, so most games start with rows that lack only a piece."""
    width, height = _playfield(rules).width, _playfield(rules).height
    if number % 3 == 0 or AttackArrived not in rules.commands.values() or width <= GAP:
        return Position()
    left = (width - GAP) // 2
    row = GARBAGE * left + "." * GAP + GARBAGE * (width - left - GAP)
    return Position((row,) * (height // 3))


def _send_input(game: World, stream: Stream, actions: tuple[str, ...]) -> None:
    if actions and stream.below(3) == 0:
        action, seat, style = stream.choice(actions), stream.below(game.seats), stream.below(8)
        if action in game.rules.declared(Action):
            if style:
                game.send(KeyChanged(action, True, seat))
            if style != 1:
                game.send(KeyChanged(action, False, seat))
    if stream.below(400) == 0 and AttackArrived in game.rules.commands.values():
        game.send(AttackArrived(1 + stream.below(3)))


def _digests(game: World, trial: Trial) -> dict[str, bytes]:
    digests = {"the checksum": game.state()["checksum"].encode()}
    if not trial.results_only:
        by_type: dict[type, list[tuple[int, object]]] = defaultdict(list)
        for entity in sorted(esper.get_entities()):
            components: tuple[object, ...] = esper.components_for_entity(entity)
            for component in components:
                by_type[type(component)].append((entity, component))
        for kind, items in by_type.items():
            name = f"component {kind.__name__}"
            digests[name] = digests.get(name, b"") + _digest(kind, items)
    return digests


def _events(events: tuple[object, ...], trial: Trial) -> dict[str, bytes]:
    found: dict[str, bytes] = defaultdict(bytes)
    for event in events:
        name = f"event {type(event).__name__}"
        if not trial.results_only:
            found[name] += _digest(type(event), event)
        elif _is_stock(type(event)):
            found[name] += b"."
    return dict(found)


def _is_stock(kind: type) -> bool:
    return kind.__module__.startswith("components.")


def _digest(kind: type, value: object) -> bytes:
    # The stock types hold no sets, so they can go the quick way. Most components are theirs.
    data = msgspec.msgpack.encode(value) if _is_stock(kind) else repr(_contents(value)).encode()
    return blake2b(data, digest_size=8).digest()


def _contents(value: Any, depth: int = 16) -> object:
    """Return a value's data, without the addresses and set orders that differ between runs."""
    if not depth or callable(value):
        return type(value).__name__
    if value is None or isinstance(value, int | float | str | bytes):
        return value
    if isinstance(value, list | tuple):
        return [_contents(item, depth - 1) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(repr(_contents(item, depth - 1)) for item in value)
    if isinstance(value, dict):
        return sorted(repr(_contents(item, depth - 1)) for item in value.items())
    if dataclasses.is_dataclass(value):
        return [_contents(getattr(value, f.name), depth - 1) for f in dataclasses.fields(value)]
    try:
        # What a snapshot would keep of it.
        parts = value.__reduce_ex__(4)
    except TypeError:
        return type(value).__name__
    return [_contents(list(p) if isinstance(p, Iterator) else p, depth - 1) for p in parts]
