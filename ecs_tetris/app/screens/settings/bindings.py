"""Binding keys and pad buttons by pressing them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from ecs_tetris.app.screens.settings.table import SettingsPage
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Heading, Item
from ecs_tetris.app.ui.menu import hint_keys
from ecs_tetris.app.ui.scene import Hint, Page, Target
from ecs_tetris.app.ui.screen import Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import Action, UserError
from ecs_tetris.play.keys import Key, actions_of, spell
from ecs_tetris.settings.keys import APP_ACTIONS, SHARERS, TARGETING, bindings

_ONLY_FROM_PAUSE = ("restart", "quit")
"""Two who share a keyboard can use these only in a pause, so their keys are free for play."""


class BindingsPage(SettingsPage):
    """Binds the actions of `table`, which is `keys`, `pad` or the keys of one of two players."""

    def __init__(self, app: Shell, config: Config, title: str, table: str) -> None:
        super().__init__(app, config, title, [table])
        self._table = table
        self._shared = table not in ("keys", "pad")
        """These are the keys of one of the two who share a keyboard."""
        self._asking: tuple[Action, tuple[str, ...]] | None = None
        """This holds the action that waits for a key, and the keys that it keeps."""

    @property
    def typing(self) -> bool:
        return self._asking is not None

    def items(self) -> Sequence[Item]:
        items: list[Item] = [self.row("keys.preset")] if self._table == "keys" else []
        for heading, actions in self._groups():
            items += [Heading(heading), *map(self._row, actions)]
        keys = [f"{self._table}.{action.name}" for action in self._actions()]
        return [*items, Button("Reset all", partial(self.reset, *keys))]

    def page(self) -> Page:
        thing = "button" if self._table == "pad" else "key"
        if self._asking:
            note = f"Press the {thing} for {self._asking[0].label}"
            return Page(self.title, note=note, hints=(Hint("Esc", "cancel"),))
        enter, escape, delete, _ = hint_keys(self.app.on_pad)
        hints = (
            Hint(enter, f"set {thing}"),
            Hint("→", "add one"),
            Hint("←", "remove one"),
            Hint(delete, "reset"),
            Hint(escape, "back"),
        )
        return Page(self.title, hints=hints if self._selected() else ())

    def press(self, key: Key) -> bool:
        if self._asking:
            if key.down:
                (action, kept), self._asking = self._asking, None
                if (key.pad is not None) == (self._table == "pad") and key.name != "Escape":
                    self._give_key(action, kept, key.name)
            return True
        if key.down and key.name in ("Left", "Right") and (selected := self._selected()):
            bound = self.value(f"{self._table}.{selected.name}")
            if key.name == "Right":
                self._ask(selected, bound)
            elif bound:
                self._bind(selected, bound[:-1])
            return True
        return super().press(key)

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        if not self._asking:
            super().pointer(target, gesture, button)
        elif gesture == "press":
            self._asking = None

    def _groups(self) -> list[tuple[str, Sequence[Action]]]:
        own = actions_of(self.config.rules)
        groups: list[tuple[str, Sequence[Action]]] = [(self.config.mode.title, own)]
        usual = attrgetter("pad" if self._table == "pad" else "keys")
        # A mode that has a use of its own for that key would list the two as a clash.
        if not any({*usual(action)} & {*usual(TARGETING)} for action in own):
            groups.append(("In a match", [TARGETING]))
        return groups if self._shared else [*groups, ("Always", APP_ACTIONS)]

    def _actions(self) -> list[Action]:
        return [action for _, actions in self._groups() for action in actions]

    def _selected(self) -> Action | None:
        actions = self._actions()
        items = self.items()[: self.menu.selected + 1]
        index = sum(isinstance(item, Button) for item in items) - 1
        return actions[index] if 0 <= index < len(actions) else None

    def _row(self, action: Action) -> Item:
        key = f"{self._table}.{action.name}"
        bound = bindings(self.config.tables[self._table])[action.name]
        asking = self._asking and self._asking[0] is action
        row = Button(
            action.label,
            partial(self._ask, action, ()),
            "press one…" if asking else spell(bound) or "none",
            warning=self._warning(action, bound),
            clear=partial(self.reset, key),
        )
        locked = replace(row, enabled=False, note=f"{self.config.mode.title} locks this")
        return locked if key in self.config.locked else row

    def _warning(self, action: Action, bound: Sequence[str]) -> str:
        if not bound:
            essential = action not in (*APP_ACTIONS, TARGETING) or action.name == "pause"
            return "It has no key" if essential and self._table != "pad" else ""
        rivals = self._rivals(action)
        if self._shared:
            rivals += [
                ("keys", each, "") for each in APP_ACTIONS if each.name not in _ONLY_FROM_PAUSE
            ]
        theirs = {table: bindings(self.config.tables[table]) for table in {r[0] for r in rivals}}
        for table, other, whose in rivals:
            if shared := [name for name in bound if name in theirs[table][other.name]]:
                return f"{spell(shared)} is also {whose}{other.label}"
        return ""

    def _rivals(self, action: Action) -> list[tuple[str, Action, str]]:
        """Return each action that cannot share a key with this, with its table and its owner."""
        rivals = [(self._table, other, "") for other in self._actions() if other is not action]
        if self._shared:
            (table,) = {f"{who}.keys" for who in SHARERS} - {self._table}
            rivals += [(table, other, "the other player's ") for other in self._actions()]
        return rivals

    def _give_key(self, action: Action, kept: tuple[str, ...], name: str) -> None:
        """Take the key from any other action. A move that had no other key gets the old ones."""
        config = self.config
        names = tuple(dict.fromkeys((*kept, name)))
        old = bindings(config.tables[self._table])[action.name]
        given_up = () if kept else tuple(each for each in old if each != name)
        for table, other, whose in self._rivals(action):
            setting, theirs = f"{table}.{other.name}", bindings(config.tables[table])[other.name]
            if name not in theirs:
                continue
            if setting in config.locked:
                raise UserError(f"{config.mode.title} locks {spell([name])} to {other.label}")
            left = tuple(each for each in theirs if each != name)
            # A hand that is used to a play key must not find a restart there.
            swapped = given_up if not left and other not in APP_ACTIONS else ()
            # A default gives way by itself, and so comes back when this action is reset.
            if swapped or setting in config.origins:
                self.change(setting, left or swapped)
            has = spell(left or swapped) or "no key"
            self.app.confirm(f"{spell([name])} was {whose}{other.label}, which now has {has}")
        self._bind(action, names)

    def _ask(self, action: Action, kept: tuple[str, ...]) -> None:
        self.menu.repeat.stop()
        self._asking = action, kept

    def _bind(self, action: Action, names: tuple[str, ...]) -> None:
        self.app.sounds.play("menu_select")
        self.change(f"{self._table}.{action.name}", names)
