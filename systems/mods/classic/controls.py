"""The keys, read as the NES reads its pad: in each frame a shift, then a turn, then a fall."""

from dataclasses import dataclass, field

import esper

from components import (
    FAR,
    Controls,
    Fall,
    Handling,
    HoldWanted,
    KeyChanged,
    MoveRefused,
    MoveWanted,
    PieceLocked,
    PieceMoved,
    Player,
    PointsEarned,
    Score,
    Speed,
    TurnWanted,
)
from ecs_tetris import MILLITICKS, TICKS_PER_SECOND, Phase, System, Tick, query, single
from ecs_tetris.stacking import PieceSettings, award

SHIFTS = {"left": -1, "right": 1}
TURNS = {"cw": 1, "flip": 2, "ccw": 3}
DOWN = "soft_drop"
FIRST_WAIT = 96
SHORTEST_TICK = 1_000_000 // TICKS_PER_SECOND
"""In microseconds."""


@dataclass(slots=True)
class Pad:
    held: list[str] = field(default_factory=list)
    """The keys that are down, oldest first."""
    pressed: list[str] = field(default_factory=list)
    """The keys that went down in this tick."""
    charge: int = 0
    """Ticks toward the next repeat of a held shift."""

    @property
    def directions(self) -> list[str]:
        return [action for action in self.held if action in SHIFTS]


@dataclass(slots=True)
class Drop:
    ticks: int = 0
    """How long this soft drop has lasted; 0 if there is none."""
    rows: int = 0
    """The rows that it has fallen, which are its points in replays of the first release."""
    score: int = 0
    """The score at its latest step, before any clear that it leads to."""
    begun: bool = False
    """Soft drop has been pressed in this game, which ends the first piece's wait."""


class Joypad(System[PieceSettings]):
    """Shifts and turns. The charge of a held shift stands still while there is no piece.

    Of a player's handling, it goes by DAS and ARR alone.
    """

    replaces = "input"
    reads = (KeyChanged, MoveRefused)
    emits = (MoveWanted, TurnWanted, HoldWanted)

    def start(self, tick: Tick) -> None:
        for entity, _ in query(Player):
            esper.add_component(entity, Pad())

    def process(self, tick: Tick) -> None:
        keys, refusals = self.read(KeyChanged), self.read(MoveRefused)
        for entity, (player, pad, handling, controls) in query(Player, Pad, Handling, Controls):
            if MoveRefused(entity, "shift") in refusals:
                pad.charge = handling.das // MILLITICKS
            own = [key for key in keys if key.seat == player.seat]
            take_keys(pad, own)
            controls.presses += len(pad.pressed)
            if player.piece is None:
                continue
            moves = shifts(pad, handling)
            turns = [action for action in pad.pressed if action in TURNS]
            if self.rules.revision >= 2:
                moves, turns = one_of_each(pad, moves, turns)
            for action in moves:
                tick.emit(MoveWanted(entity, dx=SHIFTS[action], cause="shift"))
            # A shift that was held through the countdown has been charging.
            pad.charge += sum(key.held for key in own if key.action in SHIFTS)
            for action in turns:
                tick.emit(TurnWanted(entity, TURNS[action]))
            # The NES has neither, but a mode that extends classic may switch them on.
            if "hard_drop" in pad.pressed and self.settings.hard_drop:
                tick.emit(MoveWanted(entity, dy=-FAR, cause="hard_drop"))
            elif "hold" in pad.pressed:
                tick.emit(HoldWanted(entity))


def take_keys(pad: Pad, keys: list[KeyChanged]) -> None:
    pad.pressed = [key.action for key in keys if key.down]
    for key in keys:
        if key.action in pad.held:
            pad.held.remove(key.action)
        if key.down:
            pad.held.append(key.action)


def shifts(pad: Pad, handling: Handling) -> list[str]:
    """Return the directions that shift in this tick, and charge a held one. Down stops both."""
    if DOWN in pad.held:
        return []
    if fresh := [action for action in pad.pressed if action in SHIFTS]:
        pad.charge = 0
        return fresh
    if pad.directions:
        pad.charge += 1
        if pad.charge >= handling.das // MILLITICKS:
            pad.charge = (handling.das - handling.arr) // MILLITICKS
            return pad.directions[-1:]
    return []


def one_of_each(pad: Pad, moves: list[str], turns: list[str]) -> tuple[list[str], list[str]]:
    """A frame has one shift and one turn at most. Right wins over left, and so does clockwise."""
    if moves:
        moves = ["right" if "right" in (*pad.held, *pad.pressed) else "left"]
    return moves, sorted(turns, key=["cw", "ccw", "flip"].index)[:1]


class SoftDrop(System):
    """Drops a row every second tick from the third of a press, and makes the first piece wait.

    Gravity counts the ticks of that wait, so a fall that has come due follows it at once.
    """

    name = "classic_soft_drop"
    phase = Phase.GRAVITY
    before = ("gravity",)
    emits = (MoveWanted,)

    def start(self, tick: Tick) -> None:
        for entity, _ in query(Player):
            esper.add_component(entity, Drop())

    def process(self, tick: Tick) -> None:
        for entity, (player, pad, drop, speed) in query(Player, Pad, Drop, Speed):
            drop.begun |= DOWN in pad.pressed
            if tick.number <= FIRST_WAIT and not drop.begun:
                if player.piece is not None and speed.falling and self.rules.revision >= 2:
                    fall = esper.component_for_entity(player.piece, Fall)
                    almost_due = max(speed.micros_per_row - SHORTEST_TICK, 0)
                    fall.elapsed = min(fall.elapsed + tick.micros, almost_due)
                speed.falling = False
            if player.piece is None or DOWN not in pad.held or pad.directions:
                drop.ticks = drop.rows = 0
            elif DOWN in pad.pressed:
                drop.ticks, drop.rows = 1, 0
            elif drop.ticks:
                drop.ticks += 1
                if drop.ticks % 2:
                    drop.score = single(Score).points
                    tick.emit(MoveWanted(entity, dy=-1, cause="soft_drop"))
                    # Gravity starts over, and does not count this tick.
                    esper.component_for_entity(player.piece, Fall).elapsed = -tick.micros


class SoftDropPoints(System):
    """Scores the unbroken soft drop that ends in a lock, at about a point a row."""

    name = "classic_drop_points"
    phase = Phase.SCORE
    reads = (PieceMoved, PieceLocked)
    emits = (PointsEarned,)
    reactive = True

    def process(self, tick: Tick) -> None:
        for event in self.read():
            match event:
                case PieceMoved(player, cause="soft_drop", dy=dy):
                    esper.component_for_entity(player, Drop).rows -= dy
                case PieceLocked(player):
                    drop = esper.component_for_entity(player, Drop)
                    points = drop_points(drop) if self.rules.revision >= 2 else drop.rows
                    award(tick, player, points, "soft_drop")


def drop_points(drop: Drop) -> int:
    """Return what the console adds: one less than the steps, of which the last may be blocked.

    It adds them as a binary number to the score's last two decimal digits, and then mends those
    carelessly. So a long drop loses six points, and one that reaches a hundred loses its units.
    """
    steps = (drop.ticks - 1) // 2
    if steps < 2:
        return 0
    before = drop.score % 100
    digits = before // 10 * 16 + before % 10 + steps - 1
    if digits % 16 >= 10:
        digits += 6
    tens, units = divmod(digits, 16)
    return tens * 10 + (units if tens < 10 else 0) - before
