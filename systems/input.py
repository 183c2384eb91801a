"""From keys to requests."""

import esper

from components import (
    FAR,
    Controls,
    Handling,
    HandlingChanged,
    HoldWanted,
    KeyChanged,
    MoveWanted,
    PieceLocked,
    Player,
    TurnWanted,
)
from ecs_tetris import MILLITICKS, Action, Phase, Rules, System, Tick, query

# fmt: off
ACTIONS = (
    Action("left", "Move left", ["Left", "A"], pad=["Left"],
           shared=(["A"], ["Left"]), early=True),
    Action("right", "Move right", ["Right", "D"], pad=["Right"],
           shared=(["D"], ["Right"]), early=True),
    Action("soft_drop", "Soft drop", ["Down", "S"], pad=["Down"],
           shared=(["S"], ["Down"]), early=True),
    Action("hard_drop", "Hard drop", ["Space"], pad=["Up"],
           shared=(["Space"], ["Enter"]), setting="pieces.hard_drop"),
    Action("cw", "Turn right", ["Up", "W", "X"], pad=["B"],
           shared=(["W"], ["Up"]), early=True),
    Action("ccw", "Turn left", ["Z"], pad=["A"],
           shared=(["Q"], ["Period"]), early=True),
    Action("flip", "Turn 180°", ["V"], pad=["Y"],
           shared=(["E"], ["Slash"]), early=True, setting="pieces.flips"),
    Action("hold", "Hold", ["C", "Shift"], pad=["LB", "RB"],
           shared=(["C", "LShift"], ["RShift"]), early=True, setting="pieces.hold"),
)
# fmt: on
COMMANDS = (HandlingChanged,)

SHIFTS = {"left": -1, "right": 1}
TURNS = {"cw": 1, "flip": 2, "ccw": 3}
LAST_FOR_A_PIECE = ("hard_drop", "hold")


def allowed(rules: Rules) -> frozenset[str]:
    """Return the actions that these rules have not switched off."""
    return frozenset(a.name for a in ACTIONS if not a.setting or rules.value(a.setting))


class Input(System):
    """Turns keys into requests, in the order that they arrived, and repeats held shifts.

    Keys after a hard drop or a hold are for the next piece, so they wait for it.
    """

    phase = Phase.INPUT
    reads = (KeyChanged, HandlingChanged, PieceLocked)
    emits = (MoveWanted, TurnWanted, HoldWanted)

    def __init__(self) -> None:
        self.allowed = self.rules.derive(allowed)

    def process(self, tick: Tick) -> None:
        events = self.read()
        for entity, (player, controls, handling) in query(Player, Controls, Handling):
            for event in events:
                match event:
                    case KeyChanged():
                        if event.seat == player.seat and event.action in self.allowed:
                            controls.unread.append(event)
                    case PieceLocked() if event.player == entity and not event.dropped:
                        controls.guarded_until = tick.number - 1 + handling.drop_guard // MILLITICKS
                    case HandlingChanged() if event.seat == player.seat:
                        handling = Handling(event.das, event.arr, event.soft_drop, event.drop_guard)
                        esper.add_component(entity, handling)
            if controls.unread or controls.waiting or controls.shifts:
                self._request(tick, entity, player, controls, handling)

    def _request(
        self, tick: Tick, entity: int, player: Player, controls: Controls, handling: Handling
    ) -> None:
        take_keys(tick, controls, handling)
        repeats = count_repeats(tick, controls, handling) if controls.shifts else []
        if player.piece is None:
            return
        last = None
        while controls.waiting and not last:
            action = controls.waiting.pop(0)
            if action in SHIFTS:
                tick.emit(MoveWanted(entity, SHIFTS[action], 0, "shift"))
                # A held direction must not undo a tap the other way within the same tick.
                repeats = repeats and [dx for dx in repeats if dx * SHIFTS[action] > 0]
            elif action in TURNS:
                tick.emit(TurnWanted(entity, TURNS[action]))
            elif action == "soft_drop":
                repeat(tick, entity, repeats)
                tick.emit(MoveWanted(entity, 0, -1 if handling.soft_drop else -FAR, "soft_drop"))
            else:
                last = action
        repeat(tick, entity, repeats)
        if last == "hard_drop":
            tick.emit(MoveWanted(entity, 0, -FAR, "hard_drop"))
        elif last == "hold":
            tick.emit(HoldWanted(entity))


def repeat(tick: Tick, player: int, shifts: list[int]) -> None:
    """Ask for the auto-shifts. They come after the tick's turns, and before any drop."""
    while shifts:
        tick.emit(MoveWanted(player, shifts.pop(), 0, "shift"))


def take_keys(tick: Tick, controls: Controls, handling: Handling) -> None:
    """Note which keys are held, and queue the presses, up to a hard drop or a hold."""
    now = tick.number * MILLITICKS
    taken = 0
    for taken, key in enumerate(controls.unread, 1):  # noqa: B007 (used after the loop)
        action = key.action
        if not key.down:
            if action in SHIFTS:
                controls.shifts.pop(action, None)
            elif action == "soft_drop":
                controls.soft_drop_since = None
            continue
        controls.presses += 1
        if action in SHIFTS:
            due = now + handling.das - key.held * MILLITICKS
            controls.shifts.pop(action, None)
            controls.shifts[action] = max(due, now)
            if key.held and due <= now:
                continue
        elif action == "soft_drop":
            controls.soft_drop_since = tick.number
        elif action == "hard_drop" and tick.number <= controls.guarded_until:
            continue
        controls.waiting.append(action)
        if action in LAST_FOR_A_PIECE:
            break
    del controls.unread[:taken]


def count_repeats(tick: Tick, controls: Controls, handling: Handling) -> list[int]:
    """Return the shifts that are due. Both directions charge, but only the later one moves."""
    now = tick.number * MILLITICKS
    repeats: list[int] = []
    for action, due in controls.shifts.items():
        if due > now:
            repeats = []
        elif handling.arr:
            count = (now - due) // handling.arr + 1
            controls.shifts[action] = due + count * handling.arr
            repeats = [SHIFTS[action]] * count
        else:
            controls.shifts[action] = now
            repeats = [SHIFTS[action] * FAR]
    return repeats
