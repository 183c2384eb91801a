"""From keys and pad buttons to a seat's actions, and the words for them on screen."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from components import KeyChanged
from ecs_tetris.engine import TICKS_PER_SECOND, Action, Rules
from ecs_tetris.play.board import Hint
from ecs_tetris.settings.keynames import PAIRS, SIGNS
from ecs_tetris.settings.keys import APP_ACTIONS
from ecs_tetris.settings.preferences import Bindings, Preferences

_SHORT = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Escape": "Esc"} | {
    name: sign for sign, name in SIGNS.items() if sign.strip()
}
_LONGEST_HOLD = 3600

Legend = dict[str, Hint]
"""Holds the hint for each action that has a key, by the action's name."""


@dataclass(frozen=True, slots=True)
class Key:
    """A key, or a button of the pad with that number, went down or up."""

    name: str
    down: bool = True
    pad: int | None = None
    modifiers: frozenset[str] = frozenset()

    @property
    def pastes(self) -> bool:
        return self.down and self.name == "V" and "ctrl" in self.modifiers

    def bound_in(self, keys: Bindings, buttons: Bindings, action: str) -> bool:
        return self.name in (keys if self.pad is None else buttons).get(action, ())


def shortcut(key: Key, preferences: Preferences) -> str | None:
    """Return the application's own action that this press stands for, such as "pause"."""
    names = (action.name for action in APP_ACTIONS if key.down)
    return next((n for n in names if key.bound_in(preferences.keys, preferences.pad, n)), None)


class InputMapper:
    """Turns one player's keys and pads into commands for their seat.

    Until `start`, and after `stop`, keys are only noted. `pads` are the numbers of the pads that
    are this player's; all if None.
    """

    def __init__(
        self,
        rules: Rules,
        keys: Bindings,
        buttons: Bindings,
        *,
        seat: int = 0,
        pads: Container[int] | None = None,
    ) -> None:
        self.keys, self.buttons = keys, buttons
        """The keys and the buttons may be replaced at any time."""
        self.actions = {action.name: action for action in actions_of(rules)}
        self.seat, self.pads = seat, pads
        self._live = False
        self._held: dict[tuple[int | None, str], tuple[str, float]] = {}
        self._down: list[str] = []
        """The game takes these actions to be held."""

    def action_for(self, key: Key) -> str | None:
        if key.pad is not None and self.pads is not None and key.pad not in self.pads:
            return None
        return next((n for n in self.actions if key.bound_in(self.keys, self.buttons, n)), None)

    def take(self, key: Key, now: float) -> list[KeyChanged] | None:
        """Return what to send to the game, or None if the key is not this player's."""
        source = key.pad, key.name
        if not key.down:
            if source not in self._held:
                return None
            action, _ = self._held.pop(source)
            still = any(other == action for other, _ in self._held.values())
            return [] if still else self._release([action])
        if (pressed := self.action_for(key)) is None:
            return None
        self._held[source] = pressed, now
        if not self._live:
            return []
        # A second key of an action that is already held is a new press of it.
        again = self._release([pressed])
        self._down.append(pressed)
        return [*again, KeyChanged(pressed, True, self.seat)]

    def start(self, now: float) -> list[KeyChanged]:
        """Begin play, and press the early actions that are being held."""
        self._live = True
        early: dict[str, float] = {}
        for action, since in self._held.values():
            if action in self.actions and self.actions[action].early:
                early.setdefault(action, min(now - since, _LONGEST_HOLD))
        self._down = list(early)
        return [
            KeyChanged(action, True, self.seat, round(seconds * TICKS_PER_SECOND))
            for action, seconds in early.items()
        ]

    def wait(self) -> None:
        """Wait for the next game's countdown. Keys that are still held will count in that game."""
        self._live = False
        self._down = []

    def release(self) -> list[KeyChanged]:
        """Let go of everything, as when the focus is lost. Play goes on."""
        self._held.clear()
        return self._release(self._down)

    def stop(self) -> list[KeyChanged]:
        """Let go of everything until the next `start`, as for a pause."""
        self._live = False
        return self.release()

    def legend(self, on_pad: bool = False) -> Legend:
        return legend(self.actions.values(), self.buttons if on_pad or not self.keys else self.keys)

    def _release(self, actions: Sequence[str]) -> list[KeyChanged]:
        released = [KeyChanged(name, False, self.seat) for name in actions if name in self._down]
        self._down = [name for name in self._down if name not in actions]
        return released


def actions_of(rules: Rules) -> Sequence[Action]:
    """Return the actions that do something under these rules."""
    actions = rules.declared(Action).values()
    return [action for action in actions if not action.setting or rules.value(action.setting)]


def legend(actions: Iterable[Action], keys: Bindings) -> Legend:
    bound = [action for action in actions if keys.get(action.name)]
    return {action.name: _hint(action.label, *keys[action.name]) for action in bound}


@lru_cache(maxsize=256)
def _hint(label: str, *names: str) -> Hint:
    return Hint(spell(names, most=2), label)


def shortcut_legend(preferences: Preferences, *names: str, on_pad: bool = False) -> Legend:
    actions = (action for action in APP_ACTIONS if action.name in names)
    return legend(actions, preferences.pad if on_pad else preferences.keys)


def spell(names: Sequence[str], most: int | None = None) -> str:
    """Spell keys for the screen, as in "↑ / X / Shift"."""
    whole = {side: pair for pair, sides in PAIRS.items() if {*sides} <= {*names} for side in sides}
    short = list(dict.fromkeys(whole.get(name) or _SHORT.get(name, name) for name in names))
    return " / ".join(short[:most])


def first_keys(keys: Bindings, *actions: str) -> str:
    """Spell the first key of each action, as in "U / Y"."""
    return " / ".join(spell(keys.get(action, ()), 1) or "-" for action in actions)
