"""Counts the presses beyond the fewest that would have placed each piece."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

import esper

from components import (
    Caption,
    Controls,
    Figure,
    FinesseFault,
    KeyChanged,
    Piece,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Player,
    Playfield,
    Speed,
)
from ecs_tetris import (
    Help,
    Meta,
    Mod,
    Phase,
    Rules,
    Scope,
    Settings,
    Sound,
    Stat,
    System,
    Tick,
    components_of,
    query,
    single,
)
from ecs_tetris.stacking import cells_of, shapes, shortest_way

WORDS = {
    "left": "left",
    "right": "right",
    "+left": "to the left wall",
    "+right": "to the right wall",
    "cw": "turn right",
    "ccw": "turn left",
    "flip": "turn 180°",
}
"""These presses count. One with a `+` stands for a key that is held, in a shortest way."""
ROOM_TO_MOVE = 4
"""This many rows at the top of the playfield must be empty for every way to be open."""


class FinesseSettings(Settings):
    """Finesse: placing each piece with the fewest presses."""

    scope = Scope.LOOK

    warn: Annotated[
        Literal["off", "caption", "sound"],
        Meta(description="On a fault: nothing, a caption with a shortest way, or a sound as well"),
    ] = "off"


@dataclass(slots=True)
class Finesse:
    """On each player."""

    presses: list[str] = field(default_factory=list)
    """The shifts and turns since the piece in play came in."""
    faults: int = 0
    judged: int = 0
    clean: int = 0
    """How many of the judged pieces had no fault."""


@dataclass(slots=True)
class FaultSounded:
    pass


class JudgeDrop(System):
    """Notes each shift and turn, and judges a hard drop before it locks, while it can be undone."""

    phase = Phase.LOCK
    before = ("lock",)
    reads = (KeyChanged, PieceMoved)
    emits = (FinesseFault,)
    reactive = True

    def process(self, tick: Tick) -> None:
        for event in self.read():
            match event:
                case KeyChanged(action, down=True, seat=seat) if action in WORDS:
                    query(Finesse)[seat][1].presses.append(action)
                case PieceMoved(player, cause="hard_drop", resting=True):
                    if entity := esper.component_for_entity(player, Player).piece:
                        piece = esper.component_for_entity(entity, Piece)
                        cells = cells_of(self.rules.derive(shapes)[piece.kind], piece)
                        judge(tick, self.rules, player, piece.kind, cells)


class JudgeLock(System):
    """Judges a piece that has locked by itself."""

    phase = Phase.LOCK
    after = ("lock",)
    reads = (PieceLocked,)
    emits = (FinesseFault,)
    reactive = True

    def process(self, tick: Tick) -> None:
        for locked in self.read(PieceLocked):
            if not locked.dropped:
                judge(tick, self.rules, locked.player, locked.kind, locked.cells)


class StartCount(System):
    """Starts the count afresh for each piece that enters play, from hold too."""

    phase = Phase.SPAWN
    after = ("spawn",)
    reads = (PieceSpawned,)
    reactive = True

    def start(self, tick: Tick) -> None:
        self.read()
        for entity, _ in query(Player):
            esper.add_component(entity, Finesse())

    def process(self, tick: Tick) -> None:
        for spawned in self.read(PieceSpawned):
            esper.component_for_entity(spawned.player, Finesse).presses = waiting(spawned.player)

    def report(self) -> dict[str, object]:
        return {"finesse_faults": total().faults}


class RenderFinesse(System[FinesseSettings]):
    """Shows the faults so far, and a way to avoid the last."""

    phase = Phase.RENDER
    reads = (FinesseFault,)
    emits = (FaultSounded,)

    def process(self, tick: Tick) -> None:
        view, count = tick.view, total()
        view.figures.append(Figure("Faults", str(count.faults)))
        for fault in self.read(FinesseFault):
            if self.settings.warn == "sound":
                tick.emit(FaultSounded())
            if self.settings.warn != "off":
                way = [WORDS[key].capitalize() for key in fault.keys] or ["Just drop"]
                extra = f"{fault.extra} extra press{'es' * (fault.extra > 1)}"
                view.announce("finesse", Caption(extra, "red"), *map(Caption, way))
        if tick.over and count.judged:
            view.results.append(Figure("Finesse faults", str(count.faults)))


def waiting(player: int) -> list[str]:
    """Return the presses that have not acted yet, and so belong to the next piece."""
    controls = esper.component_for_entity(player, Controls)
    actions = [*controls.waiting, *(key.action for key in controls.unread if key.down)]
    return [action for action in actions if action in WORDS]


def judge(
    tick: Tick, rules: Rules, player: int, kind: str, cells: Sequence[tuple[int, int]]
) -> None:
    """Count the presses that a placement wasted, unless gravity or the stack was in the way."""
    owner, finesse, speed = components_of(player, Player, Finesse, Speed)
    presses = finesse.presses[: len(finesse.presses) - len(waiting(player))]
    too_fast = speed.falling and speed.micros_per_row <= tick.micros
    if too_fast or not is_open(single(Playfield), cells):
        return
    # Not everyone has a half-turn key, so two quarter turns are never a fault in themselves.
    best = shortest_way(rules, kind, cells, owner.seat, "flip" in presses)
    if best is None:
        return
    finesse.judged += 1
    if (extra := len(presses) - len(best)) <= 0:
        finesse.clean += 1
        return
    finesse.faults += extra
    tick.emit(FinesseFault(player, extra, best))


def is_open(field: Playfield, cells: Sequence[tuple[int, int]]) -> bool:
    """Say whether a piece could have been steered over those cells, and dropped straight."""
    rows = field.rows.copy()
    for x, y in cells:
        rows[y] &= ~(1 << x)
    if any(rows[max(field.height - ROOM_TO_MOVE, 0) :]):
        return False
    return not any(row >> x & 1 for x, y in cells for row in rows[y : field.height])


def total() -> Finesse:
    counts = [finesse for _, finesse in query(Finesse)]
    return Finesse(
        faults=sum(count.faults for count in counts),
        judged=sum(count.judged for count in counts),
        clean=sum(count.clean for count in counts),
    )


def clean_percent(tick: Tick) -> int:
    count = total()
    return 100 * count.clean // count.judged if count.judged else 100


mod = Mod(
    "finesse",
    systems=[JudgeDrop, JudgeLock, StartCount, RenderFinesse],
    look_only=True,
    declares=[
        Stat("finesse", "Finesse", clean_percent, "{}%".format, hud=False),
        Sound("fault", FaultSounded),
        Help(
            "Finesse",
            "A tap, a hold to the wall and a turn are one press each. Every press beyond the "
            "fewest that reach the same place is a fault. Tucks and spins are not judged.",
        ),
    ],
)
