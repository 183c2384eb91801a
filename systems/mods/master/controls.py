"""The keys, read as an arcade stick: in each frame a turn, a shift, a fall and then a lock."""

from dataclasses import dataclass, field

import esper

from components import (
    FAR,
    Controls,
    Fall,
    Handling,
    HoldWanted,
    KeyChanged,
    LockTimer,
    MoveWanted,
    Piece,
    PieceMoved,
    PieceSpawned,
    Player,
    Playfield,
    Speed,
    ToppedOut,
    TurnWanted,
)
from ecs_tetris import MILLITICKS, Phase, System, Tick, components_of, query, single
from ecs_tetris.stacking import (
    PieceSettings,
    drop_distance,
    fits,
    obstacles,
    put_in_play,
    shapes,
)

from .pace import SHORTEST_TICK

SHIFTS = {"left": -1, "right": 1}
TURNS = {"cw": 1, "flip": 2, "ccw": 3}
DOWN = "soft_drop"


@dataclass(slots=True)
class Stick:
    held: dict[str, int] = field(default_factory=dict)
    """The tick on which each held key was pressed, oldest first."""
    down: bool = False
    """Soft drop is held, or was tapped in this tick."""


@dataclass(slots=True)
class Rest:
    ticks: int = 0
    """How long the player's piece has lain on something since it last fell a row."""


class Joystick(System[PieceSettings]):
    """Turns, then shifts. Between pieces a held direction charges, and a tap does nothing."""

    replaces = "input"
    reads = (KeyChanged,)
    emits = (MoveWanted, TurnWanted, HoldWanted)

    def start(self, tick: Tick) -> None:
        for entity, _ in query(Player):
            esper.add_component(entity, Stick())

    def process(self, tick: Tick) -> None:
        keys = self.read(KeyChanged)
        for entity, (player, stick, handling, controls) in query(Player, Stick, Handling, Controls):
            pressed = []
            for key in keys:
                if key.seat == player.seat:
                    stick.held.pop(key.action, None)
                    if key.down:
                        stick.held[key.action] = tick.number - key.held
                        pressed.append(key.action)
            controls.presses += len(pressed)
            stick.down = DOWN in stick.held or DOWN in pressed
            if player.piece is not None:
                self._request(tick, entity, pressed, auto_shift(tick, stick, handling))

    def _request(self, tick: Tick, player: int, pressed: list[str], repeats: list[int]) -> None:
        for quarters in [TURNS[action] for action in pressed if action in TURNS]:
            tick.emit(TurnWanted(player, quarters))
        for dx in [SHIFTS[action] for action in pressed if action in SHIFTS] or repeats:
            tick.emit(MoveWanted(player, dx, 0, "shift"))
        # The arcade game has neither, but a mode that extends it may switch them on.
        if "hold" in pressed and self.settings.hold:
            tick.emit(HoldWanted(player))
        elif "hard_drop" in pressed and self.settings.hard_drop:
            tick.emit(MoveWanted(player, 0, -FAR, "hard_drop"))


def auto_shift(tick: Tick, stick: Stick, handling: Handling) -> list[int]:
    """Return the shift that is due to the later of the held directions, if one is."""
    for action in reversed(stick.held):
        if action in SHIFTS:
            charged = (tick.number - stick.held[action]) * MILLITICKS - handling.das
            due = charged >= 0 and charged % (handling.arr or 1) < MILLITICKS
            return [SHIFTS[action] * (1 if handling.arr else FAR)] if due else []
    return []


class SoftDrop(System):
    """Drops a row a frame while Down is held, unless gravity is at least that fast."""

    name = "master_soft_drop"
    phase = Phase.GRAVITY
    before = ("gravity",)
    emits = (MoveWanted,)

    def process(self, tick: Tick) -> None:
        for entity, (player, stick, speed) in query(Player, Stick, Speed):
            slow = speed.micros_per_row > tick.micros or not speed.falling
            if stick.down and slow and player.piece is not None:
                tick.emit(MoveWanted(entity, 0, -1, "soft_drop"))
                if speed.falling:
                    # The row stands in for gravity, which must not count this tick as well.
                    esper.component_for_entity(player.piece, Fall).elapsed -= tick.micros


class LockDelay(System):
    """Locks a resting piece at once on Down. Only a fall restarts its delay; the air pauses it."""

    name = "master_lock_delay"
    phase = Phase.COLLISION
    after = ("collision", "hold")
    reads = (PieceMoved,)
    emits = (PieceMoved,)

    def start(self, tick: Tick) -> None:
        for entity, _ in query(Player):
            esper.add_component(entity, Rest())

    def process(self, tick: Tick) -> None:
        for moved in self.read(PieceMoved):
            if moved.cause in ("gravity", DOWN):
                esper.add_component(moved.player, Rest())
        well = single(Playfield)
        for entity, (player, stick, rest, speed) in query(Player, Stick, Rest, Speed):
            if player.piece is None:
                continue
            piece, timer = components_of(player.piece, Piece, LockTimer)
            state = self.rules.derive(shapes)[piece.kind].states[piece.rotation]
            if not fits(well.rows, well.width, state, piece.x, piece.y - 1):
                timer.since = tick.number - rest.ticks
                rest.ticks += speed.falling
                if stick.down:
                    tick.emit(PieceMoved(entity, "hard_drop", 0, 0, piece.y + state.bottom, True))


class Enter(System[PieceSettings]):
    """A new piece takes a held turn, without kicks, and then falls as in any other frame.

    The game is lost if it fits neither turned nor as it is.
    """

    name = "master_enter"
    phase = Phase.SPAWN
    after = ("spawn", "master_level")
    reads = (PieceSpawned,)
    emits = (ToppedOut,)
    reactive = True

    def process(self, tick: Tick) -> None:
        for spawned in self.read(PieceSpawned):
            if not self._enter(tick, spawned.player, spawned.piece):
                tick.emit(ToppedOut("block_out"))

    def _enter(self, tick: Tick, entity: int, piece_entity: int) -> bool:
        player, stick, speed = components_of(entity, Player, Stick, Speed)
        well, piece = single(Playfield), esper.component_for_entity(piece_entity, Piece)
        shape, rows = self.rules.derive(shapes)[piece.kind], obstacles(self.rules, well, player)
        held = [TURNS[action] for action in stick.held if action in TURNS]
        wanted = [quarters for quarters in held if quarters != 2 or self.settings.flips]
        for rotation in (*wanted[-1:], 0):
            state = shape.states[rotation]
            if fits(rows, well.width, state, piece.x, piece.y):
                # Tick 0 has no length, but it is the first piece's frame all the same.
                micros = (tick.micros or SHORTEST_TICK) if speed.falling else 0
                due, elapsed = divmod(micros, speed.micros_per_row or 1)
                y = piece.y - drop_distance(rows, state, piece.x, piece.y, due)
                put_in_play(tick, entity, piece_entity, shape, piece.x, y, rotation)
                landed = esper.component_for_entity(piece_entity, LockTimer).landed
                esper.add_component(piece_entity, Fall(elapsed))
                esper.add_component(entity, Rest(1 if landed else 0))
                return True
        return False
