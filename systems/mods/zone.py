"""Fill a meter to stop time. Rows cleared meanwhile collect at the bottom and go all at once."""

from dataclasses import dataclass, field
from typing import Annotated

import esper

from components import (
    GARBAGE,
    AttackWanted,
    Caption,
    ClearJudged,
    ClearScored,
    FullRows,
    FullRowsFound,
    KeyChanged,
    LinesCleared,
    LinesMade,
    Meter,
    Overlay,
    Player,
    Playfield,
    PointsEarned,
    Speed,
    Square,
    SquaresSettled,
)
from ecs_tetris import (
    TICKS_PER_SECOND,
    Action,
    Help,
    Meta,
    Mod,
    Phase,
    Rules,
    Settings,
    Sound,
    System,
    Tick,
    query,
    single,
)
from ecs_tetris.stacking import BotAdvice, GarbageSettings, award, move_row, playfield, stack_height

ENTER = Action("zone", "Zone", ["E"], pad=["X"], shared=(["F"], ["Comma"]))
SPAWN_ROOM = 2


class ZoneSettings(Settings):
    """Stopping time."""

    lines: Annotated[int, Meta(ge=1, le=200, description="Cleared lines that fill the meter")] = 12
    seconds: Annotated[int, Meta(ge=1, le=600, description="How long time stands still")] = 15
    bonus: Annotated[int, Meta(ge=0, le=100_000, description="Points for each row collected")] = 200


@dataclass(slots=True)
class Zone:
    """On the playfield: those who share it share its time."""

    charge: int = 0
    ticks_left: int = 0
    rows: int = 0
    """This many full rows have collected at the bottom."""


@dataclass(slots=True)
class ZoneEntered:
    pass


@dataclass(slots=True)
class ZoneLeft:
    rows: int


@dataclass(slots=True)
class ZoneClear(ClearScored):
    """All the rows of a zone, taken as one clear."""


@dataclass(slots=True)
class Account:
    """What a zone's rows are worth, clear by clear and all together. The larger sum is paid."""

    apart: int = 0
    together: int = 0

    def add(self, amount: int, clear: ClearScored) -> int:
        """Return how much of that amount is still to be paid."""
        paid = max(self.apart, self.together)
        if isinstance(clear, ZoneClear):
            self.together += amount
        else:
            self.apart += amount
        return max(self.apart, self.together) - paid


@dataclass(slots=True)
class Earnings:
    """On the playfield, for as long as a zone lasts."""

    points: Account = field(default_factory=Account)
    attack: Account = field(default_factory=Account)


class StopTime(System[ZoneSettings]):
    """Spends a full meter on a key press. Nothing then falls, locks or rises by itself."""

    phase = Phase.INPUT
    after = ("speed",)
    reads = (KeyChanged,)
    emits = (ZoneEntered, ZoneLeft, SquaresSettled)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Zone())

    def process(self, tick: Tick) -> None:
        zone = single(Zone)
        if zone.ticks_left:
            zone.ticks_left -= 1
            if not zone.ticks_left:
                tick.emit(ZoneLeft(zone.rows))
                # This has the collected rows found again, and now removed.
                tick.emit(SquaresSettled(query(Player)[0][0]))
        for key in self.read(KeyChanged):
            if key.action == ENTER.name and key.down and zone.charge >= self.settings.lines:
                zone.charge, zone.ticks_left = 0, self.settings.seconds * TICKS_PER_SECOND
                tick.emit(ZoneEntered())
        if zone.ticks_left:
            for _, speed in query(Speed):
                speed.falling = speed.rising = False

    def report(self) -> dict[str, object]:
        zone = single(Zone)
        return {"zone": {"charge": zone.charge, "ticks_left": zone.ticks_left, "rows": zone.rows}}


class CollectRows(System):
    """In the zone, sinks full rows to the bottom. A stack that nears the top ends the zone."""

    phase = Phase.CLEAR
    after = ("find_full_rows",)
    before = ("detonate", "remove_full_rows")
    reads = (FullRowsFound,)
    emits = (LinesMade, ZoneLeft)
    reactive = True

    def process(self, tick: Tick) -> None:
        player = self.read(FullRowsFound)[-1].player
        zone, field, full = single(Zone), single(Playfield), single(FullRows)
        new = full.rows[zone.rows :]
        # The first release valued a zone's rows only as one clear, and its replays still do.
        if new and (zone.ticks_left or zone.rows) and self.rules.revision >= 2:
            garbage = sum(GARBAGE in kinds_in(field, y) for y in new)
            perfect = all(y in full.rows for y, row in enumerate(field.rows) if row)
            tick.emit(LinesMade(player, tuple(new), garbage, perfect))
        if not zone.ticks_left:
            return
        zone.rows = len(full.rows)
        if stack_height(field) > field.height - SPAWN_ROOM:
            zone.ticks_left = 0
            tick.emit(ZoneLeft(zone.rows))
        else:
            for bottom, y in enumerate(full.rows):
                move_row(field, y, bottom)
            full.rows = []


def kinds_in(field: Playfield, y: int) -> set[str]:
    return {esper.component_for_entity(square, Square).kind for square in field.squares[y].values()}


class PayZone(System):
    """Each clear in the zone earns at once what it would outside, with its spin and its streaks.

    When the rows go, they earn the rest of what they are worth as one clear, if that is more.
    """

    name = "zone.pay"
    reads = (ZoneEntered, ZoneLeft)
    amends = (LinesCleared, PointsEarned, AttackWanted)
    emits = (ClearJudged, AttackWanted)
    reactive = True

    def process(self, tick: Tick) -> None:
        for event in self.read():
            if isinstance(event, ZoneEntered) and self.rules.revision >= 2:
                esper.add_component(playfield(), Earnings())
            elif query(Earnings):
                esper.remove_component(playfield(), Earnings)

    def amend(self, tick: Tick, event: LinesCleared | PointsEarned | AttackWanted) -> None:
        for _, (zone, earnings) in query(Zone, Earnings):
            match event:
                case LinesCleared() if zone.rows:
                    event.judged = True
                    clear = ZoneClear(event.player, len(event.rows), perfect=event.perfect)
                    lines = self.rules[GarbageSettings].attack(clear)
                    tick.emit(ClearJudged(clear))
                    tick.emit(AttackWanted(event.player, lines, clear))
                case PointsEarned() if event.clear:
                    event.points = earnings.points.add(event.points, event.clear)
                case AttackWanted() if event.clear:
                    event.lines = earnings.attack.add(event.lines, event.clear)


class ChargeZone(System[ZoneSettings]):
    """Cleared lines fill the meter, but for those of a zone: they earn its bonus."""

    phase = Phase.SCORE
    reads = (LinesCleared, ZoneLeft)
    emits = (PointsEarned,)
    reactive = True

    def process(self, tick: Tick) -> None:
        zone = single(Zone)
        lines = sum(len(cleared.rows) for cleared in self.read(LinesCleared))
        if self.read(ZoneLeft):
            award(tick, query(Player)[0][0], self.settings.bonus * lines, "zone")
            zone.rows = 0
        else:
            zone.charge = min(zone.charge + lines, self.settings.lines)


class RenderZone(System[ZoneSettings]):
    """Shows the meter, and tints the playfield while time stands still."""

    phase = Phase.RENDER
    reads = (ZoneEntered, ZoneLeft)

    def process(self, tick: Tick) -> None:
        view, zone = tick.view, single(Zone)
        if zone.ticks_left:
            percent = 100 * zone.ticks_left // (self.settings.seconds * TICKS_PER_SECOND)
            view.overlays.append(Overlay("box", 0, 0, view.width, view.height, "cyan", 0.08))
        else:
            percent = 100 * zone.charge // self.settings.lines
        if zone.rows:
            view.overlays.append(Overlay("box", 0, 0, view.width, zone.rows, "white", 0.7))
        colour = "cyan" if zone.ticks_left or percent == 100 else "blue"
        view.meters.append(Meter("Zone", percent, 100, colour, "right"))
        for event in self.read():
            match event:
                case ZoneEntered():
                    view.captions.append(Caption("Zone", "cyan", large=True))
                case ZoneLeft(rows) if rows:
                    view.captions.append(Caption(f"Zone ×{rows}", "cyan", large=True))


def enter_when_full(rules: Rules, player: int) -> list[str]:
    return [ENTER.name] if single(Zone).charge >= rules[ZoneSettings].lines else []


mod = Mod(
    "zone",
    systems=[StopTime, CollectRows, ChargeZone, PayZone, RenderZone],
    declares=[
        ENTER,
        BotAdvice("zone", keys=enter_when_full),
        Sound("zone_start", ZoneEntered),
        Sound("zone_end", ZoneLeft),
        Help(
            "Zone",
            "Clear lines to fill the meter, then press the Zone key. Nothing falls or rises, and "
            "full rows collect at the bottom. Spins and combos count as ever. The rows go together "
            "at the end, each for a bonus.",
        ),
    ],
)
