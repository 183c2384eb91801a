"""New pieces."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import esper

from components import Piece, PieceSpawned, Player, Playfield, Queue, SpawnWanted, ToppedOut, Turn
from ecs_tetris import Phase, Rules, Stream, System, Tick, query, single
from ecs_tetris.stacking import (
    PieceSettings,
    PlayfieldSettings,
    Randomizer,
    by_seat,
    chosen,
    fits,
    make_piece,
    obstacles,
    put_in_play,
    shapes,
    spawn_point,
)


def bag(stream: Stream, kinds: Sequence[str], queue: Sequence[str]) -> Sequence[str]:
    return stream.shuffled(kinds)


def uniform(stream: Stream, kinds: Sequence[str], queue: Sequence[str]) -> Sequence[str]:
    return [stream.choice(kinds)]


RANDOMIZERS = (Randomizer("bag", bag), Randomizer("uniform", uniform))


def spawn_points(rules: Rules) -> Mapping[tuple[str, int], tuple[int, int]]:
    """Return where each piece appears, by kind and seat."""
    return {
        (kind, seat): spawn_point(rules, shape, seat)
        for kind, shape in rules.derive(shapes).items()
        for seat in range(rules[PlayfieldSettings].seats)
    }


def dealer(rules: Rules) -> Callable[[Stream, Sequence[str], Sequence[str], str], Sequence[str]]:
    """Return the randomizer's `deal`. One that can do without the history is not given it."""
    deal: Callable[..., Sequence[str]] = chosen(rules, Randomizer, "pieces.randomizer").deal
    try:
        inspect.signature(deal).bind("stream", "kinds", "queue")
    except TypeError:
        return deal
    return lambda stream, kinds, queue, history: deal(stream, kinds, queue)


def partners(rules: Rules, field: Playfield, player: Player) -> Sequence[int]:
    """Return rows with nothing in them but the other players' pieces."""
    return obstacles(rules, replace(field, rows=[0] * len(field.rows)), player)


class Spawn(System[PieceSettings]):
    """Brings in a piece for each player who has none, once their turn has ended.

    A piece that another player's piece is in the way of waits.
    """

    phase = Phase.SPAWN
    emits = (SpawnWanted, PieceSpawned, ToppedOut)

    @classmethod
    def check(cls, rules: Rules) -> None:
        rules.derive(dealer)

    def __init__(self) -> None:
        self.shapes = self.rules.derive(shapes)
        self.points = self.rules.derive(spawn_points)

    def start(self, tick: Tick) -> None:
        for _, (player, queue) in query(Player, Queue):
            self._refill(tick, player, queue)
        self.process(tick)

    def process(self, tick: Tick) -> None:
        for entity, (player, turn, queue) in query(Player, Turn, Queue):
            if player.piece is None and not (turn.settling or turn.delays):
                self._spawn(tick, entity, player, queue)

    def _spawn(self, tick: Tick, entity: int, player: Player, queue: Queue) -> None:
        field = single(Playfield)
        held = queue.ready
        if not queue.upcoming:
            self._refill(tick, player, queue)
        kind = esper.component_for_entity(held, Piece).kind if held else queue.upcoming[0]
        shape = self.shapes[kind]
        state = shape.states[0]
        wanted = SpawnWanted(entity, kind, *self.points[kind, player.seat])
        if not tick.emit(wanted):
            return
        x, y = wanted.x, wanted.y
        rows = obstacles(self.rules, field, player)
        if fits(rows, field.width, state, x, y):
            if self.settings.spawn == "above" and fits(rows, field.width, state, x, y - 1):
                y -= 1
        elif not fits(partners(self.rules, field, player), field.width, state, x, y):
            return
        elif self.settings.block_out:
            tick.emit(ToppedOut("block_out"))

        if held:
            queue.ready = None
        else:
            queue.taken += queue.upcoming.pop(0)
            self._refill(tick, player, queue)
        piece = held or make_piece(shape)
        put_in_play(tick, entity, piece, shape, x, y)
        tick.emit(PieceSpawned(entity, piece, new=not held))

    def _refill(self, tick: Tick, player: Player, queue: Queue) -> None:
        while len(queue.upcoming) <= self.settings.previews:
            kinds = list(self.shapes) * self.settings.bags
            stream = tick.random(f"pieces.{player.seat}")
            history = queue.taken + "".join(queue.upcoming)
            dealt = self.rules.derive(dealer)(stream, kinds, queue.upcoming, history)
            if not dealt:
                raise ValueError(f'randomizer "{self.settings.randomizer}" must deal a piece')
            queue.upcoming += dealt

    def report(self) -> dict[str, object]:
        shown = ["".join(queue.upcoming[: self.settings.previews]) for _, queue in query(Queue)]
        return by_seat("next", shown)
