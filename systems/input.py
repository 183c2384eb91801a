"""From keys to requests."""

from dataclasses import fields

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

    Keys after a hard drop or a hold are for the next piece, so they wait for it. Of the keys that
    are pressed before a piece enters, hold acts first, so the others move the piece that it brings.
    """

    phase = Phase.INPUT
    reads = (KeyChanged, HandlingChanged, PieceLocked)
    emits = (MoveWanted, TurnWanted, HoldWanted)

    def __init__(self) -> None:
        self.allowed = self.rules.derive(allowed)
        self.corrected = self.rules.revision >= 2

    def process(self, tick: Tick) -> None:
        events = self.read()
        for entity, (player, controls, handling) in query(Player, Controls, Handling):
            for event in events:
                match event:
                    case KeyChanged():
                        if event.seat == player.seat and event.action in self.allowed:
                            self._receive(controls, event)
                    case HandlingChanged():
                        if event.seat == player.seat:
                            handling = Handling(*[getattr(event, f.name) for f in fields(Handling)])
                            esper.add_component(entity, handling)
                    case PieceLocked() if event.player == entity and not event.dropped:
                        guard(tick, controls, handling, waits=self.corrected)
            if controls.guarding:
                guard(tick, controls, handling, waits=player.piece is None)
            if controls.unread or controls.waiting or controls.shifts:
                self._take_keys(tick, controls, handling, in_play=player.piece is not None)
                repeats = count_repeats(tick, controls, handling) if controls.shifts else []
                if player.piece is not None:
                    request(tick, entity, controls, handling, repeats)

    def _receive(self, controls: Controls, key: KeyChanged) -> None:
        """Queue a key. A hold that was kept down goes ahead of the other keys that were."""
        unread = controls.unread
        if key.held and key.action == "hold" and self.corrected:
            held = (at for at, other in enumerate(unread) if other.held)
            unread.insert(next(held, len(unread)), key)
        else:
            unread.append(key)

    def _take_keys(self, tick: Tick, controls: Controls, handling: Handling, in_play: bool) -> None:
        """Queue the presses, up to a hard drop or a hold."""
        while controls.unread:
            key = controls.unread.pop(0)
            if not key.down:
                release(tick, key.action, controls, handling)
            elif press(tick, key, controls, handling, in_play):
                if key.action == "hold" and not in_play and self.corrected:
                    hold_first(controls.waiting)
                else:
                    controls.waiting.append(key.action)
                if key.action in LAST_FOR_A_PIECE:
                    return


def press(
    tick: Tick, key: KeyChanged, controls: Controls, handling: Handling, in_play: bool
) -> bool:
    """Note that a key is down. Return whether the press itself is to act on a piece."""
    action, now = key.action, tick.number * MILLITICKS
    controls.presses += 1
    if action in SHIFTS:
        due = now + handling.das
        if key.held:
            due = max(due - key.held * MILLITICKS, now + handling.das_cut)
        controls.shifts.pop(action, None)
        controls.shifts[action] = due
        return not key.held or due > now
    if action == "soft_drop":
        controls.soft_drop_since = tick.number
        return True
    if action == "hard_drop":
        if tick.number <= controls.guarded_until:
            return False
        controls.guarded_until = tick.number + handling.bounce_guard // MILLITICKS
        return True
    if action not in controls.held:
        controls.held.append(action)
    initial = handling.ihs if action == "hold" else handling.irs
    if not in_play:
        return initial == "tap"
    return not key.held or initial != "off"


def release(tick: Tick, action: str, controls: Controls, handling: Handling) -> None:
    if action in controls.shifts:
        del controls.shifts[action]
        if handling.das_cancel:
            delay_repeats(controls, tick.number * MILLITICKS + handling.das)
    elif action == "soft_drop":
        controls.soft_drop_since = None
    elif action in controls.held:
        controls.held.remove(action)


def guard(tick: Tick, controls: Controls, handling: Handling, waits: bool) -> None:
    """Start the guard against a late hard drop. While it `waits` for a piece, it starts anew."""
    controls.guarded_until = tick.number - 1 + handling.drop_guard // MILLITICKS
    controls.guarding = waits


def hold_first(waiting: list[str]) -> None:
    """Queue a hold ahead of the other presses that wait for the same piece."""
    ends = [at for at, action in enumerate(waiting, 1) if action in LAST_FOR_A_PIECE]
    waiting.insert(max(ends, default=0), "hold")


def request(
    tick: Tick, player: int, controls: Controls, handling: Handling, repeats: list[int]
) -> None:
    """Ask for the waiting presses. Auto-shifts come after the turns, and before any drop."""
    last = None
    while controls.waiting and not last:
        action = controls.waiting.pop(0)
        if action in SHIFTS:
            shift(tick, player, controls, [SHIFTS[action]])
            controls.blocked = False
            # A held direction must not undo a tap the other way within the same tick.
            repeats = repeats and [dx for dx in repeats if dx * SHIFTS[action] > 0]
        elif action in TURNS:
            tick.emit(TurnWanted(player, TURNS[action]))
            if controls.blocked and handling.das_cut:
                delay_repeats(controls, tick.number * MILLITICKS + handling.das_cut)
                repeats = []
        elif action == "soft_drop":
            shift(tick, player, controls, repeats)
            tick.emit(MoveWanted(player, 0, -1 if handling.soft_drop else -FAR, "soft_drop"))
        else:
            last = action
    shift(tick, player, controls, repeats)
    if last == "hard_drop":
        tick.emit(MoveWanted(player, 0, -FAR, "hard_drop"))
    elif last == "hold":
        tick.emit(HoldWanted(player))


def shift(tick: Tick, player: int, controls: Controls, shifts: list[int]) -> None:
    """Ask for those shifts, and empty the list."""
    while shifts:
        controls.last_shift = shifts.pop()
        tick.emit(MoveWanted(player, controls.last_shift, 0, "shift"))


def delay_repeats(controls: Controls, until: int) -> None:
    controls.shifts = {action: max(due, until) for action, due in controls.shifts.items()}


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
