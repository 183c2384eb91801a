"""The one menu model: rows that are worked by keyboard, mouse or pad."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.grid import lines_of, neighbour
from ecs_tetris.app.ui.items import Button, Choice, Entry, Heading, Item, Toggle
from ecs_tetris.app.ui.line import Line
from ecs_tetris.app.ui.mnemonics import marks_of
from ecs_tetris.app.ui.repeat import KeyRepeat
from ecs_tetris.app.ui.rows import place_of, row_of, shown_text
from ecs_tetris.app.ui.scene import CHOOSABLE, Hint, OnRow, Page, Row, Table, Target
from ecs_tetris.app.ui.services import Services
from ecs_tetris.play.keys import Key

_REPEATING = ("Up", "Down", "Left", "Right", "Backspace", "PageUp", "PageDown")
_AS_KEYS = {"A": "Enter", "Start": "Enter", "B": "Escape", "Back": "Escape", "X": "Delete"}
_AS_KEYS |= {"Y": "Tab", "LB": "PageUp", "RB": "PageDown"} | {way: way for way in _REPEATING}
_ARROWS = dict.fromkeys(("banner", "tile", "seat", "card"), "← ↑ ↓ →") | {"chip": "← →"}
_PAGE = 6
_SHORT_MENU = 8


class Menu:
    """`items` is asked afresh at every use, so rows always show the values in force.

    `back` is what Escape, B on a pad and the right mouse button do. The keys that `reserved`
    returns pick no row, unless that row names one as its `letter`.
    """

    def __init__(
        self,
        app: Services,
        items: Callable[[], Sequence[Item]],
        back: Callable[[], object] | None = None,
        reserved: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self._app, self._items, self._back, self._reserved = app, items, back, reserved
        self.selected = 0
        self.chosen = 0
        """This card or entry was selected last. The rows after them all are its options."""
        self.line: Line | None = None
        """This holds the text of the selected row while it is being typed."""
        self._scroll = self._lines = 0
        self.repeat = KeyRepeat(_REPEATING)

    @property
    def item(self) -> Item | None:
        """Return the selected item."""
        items = self._current()
        return items[self.selected] if items else None

    def edit(self, offered: bool = False) -> None:
        """Start typing in the selected row. A value that is only `offered` is typed over."""
        match self.item:
            case Entry() as entry:
                self.line = Line(entry.value, entry.limit, offered or entry.offered)
            case Choice():
                self.line = Line("", 20)

    def press(self, key: Key) -> bool:
        """Take a key, and return whether it meant anything here."""
        self.repeat.take(key, self._app.now)
        return key.down and self._handle_key(key)

    def text(self, typed: str) -> None:
        if self.line:
            self.line.type(typed)

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        pressed = gesture == "press"
        if pressed and button == "right":
            self._handle_key(Key("Escape"))
        elif isinstance(target, OnRow) and (pressed or (gesture == "move" and not self.line)):
            if self.line:
                if target.index == self.selected:
                    return
                self._accept()
                self.line = None
            items = self._current()
            if target.index < len(items) and not isinstance(items[target.index], Heading):
                if items[target.index].form in CHOOSABLE and target.index != self.chosen:
                    # It takes a click, or the way to a card's options would choose other cards.
                    if pressed:
                        self._go(target.index)
                    return
                self.selected = target.index
                if pressed and target.step:
                    self._step(target.step)
                elif pressed:
                    self._use()

    def wheel(self, rows: int) -> None:
        """Scroll the content if it overflows beside a short menu, and otherwise the menu."""
        limit = self._app.abilities.scroll_limit
        most = limit() if limit else self._lines - _PAGE
        if (item := self.item) and item.form in CHOOSABLE:
            for _ in range(abs(rows) if item.form == "entry" else 1):
                self._cross("Up" if rows < 0 else "Down", around=False)
        elif most > 0 and sum(each.form != "entry" for each in self._items()) <= _SHORT_MENU:
            self._scroll = min(max(min(self._scroll, most) + rows, 0), most)
        elif not self.line:
            self._move(rows, around=False)

    def advance(self, now: float) -> float:
        """Repeat a held key, and return when to be called again."""
        if key := self.repeat.due(now):
            self._handle_key(key, repeat=True)
        return self.repeat.deadline

    def fill(self, page: Page) -> Page:
        """Return the page with this menu's rows, and its note and hints unless it has its own."""
        items = self._current()
        lines = sum(3 + len(part.rows if isinstance(part, Table) else ()) for part in page.content)
        if lines != self._lines:
            self._scroll, self._lines = 0, lines
        item = items[self.selected] if items else None
        marked = [None] * len(items) if self.line else self._marks(items)
        rows = [row_of(each, mark) for each, mark in zip(items, marked, strict=True)]
        if self.line and item:
            shown = shown_text(item, self.line.text)
            rows[self.selected] = Row(
                item.label, shown, "text", cursor=self.line.cursor, form=item.form
            )
        if self.chosen < len(rows) and rows[self.chosen].form in CHOOSABLE:
            rows[self.chosen] = replace(rows[self.chosen], chosen=True)
        return replace(
            page,
            rows=tuple(rows),
            selected=self.selected if items else None,
            note=page.note or (item.note if item else ""),
            hints=page.hints or self._hints(item),
            scroll=self._scroll,
        )

    def _current(self) -> Sequence[Item]:
        items = self._items()
        self.selected = max(min(self.selected, len(items) - 1), 0)
        while self.selected < len(items) - 1 and isinstance(items[self.selected], Heading):
            self.selected += 1
        if items and items[self.selected].form in CHOOSABLE:
            self.chosen = self.selected
        return items

    def _marks(self, items: Sequence[Item]) -> Sequence[int | None]:
        keys = self._app.preferences.keys
        return marks_of(items, (*keys["mute"], *keys["fullscreen"]), self._reserved())

    def _handle_key(self, key: Key, repeat: bool = False) -> bool:
        name = key.name if key.pad is None else _AS_KEYS.get(key.name, "")
        if self.line:
            self._type(self.line, key, name)
            return True
        if name in ("Up", "Down", "Left", "Right", "Tab") and self._cross(name, not repeat):
            return True
        match name:
            case "Up" | "Down":
                self._move(-1 if name == "Up" else 1, around=not repeat)
            case "Tab":
                self._move(-1 if "shift" in key.modifiers else 1, around=True)
            case "Home" | "End":
                self._move(len(self._items()) * (-1 if name == "Home" else 1), around=False)
            case "PageUp" | "PageDown":
                self.wheel(-_PAGE if name == "PageUp" else _PAGE)
            case "Left" | "Right":
                if not (repeat and isinstance(self.item, Toggle)):
                    self._step(-1 if name == "Left" else 1)
            case "Enter" | "NumEnter" | "Space":
                self._use()
            case "Delete" | "Backspace":
                if (item := self.item) and item.enabled and item.clear and not repeat:
                    item.clear()
            case "Escape" if self._back:
                self._app.sounds.play("menu_back")
                self._back()
            case _:
                return not key.modifiers - {"shift"} and self._pick(name)
        return True

    def _type(self, line: Line, key: Key, name: str) -> None:
        if name in ("Enter", "NumEnter", "Tab"):
            self._accept()
        elif name == "Escape":
            self.line = None
        elif key.pastes:
            line.type(self._app.paste())
        else:
            line.edit(key)

    def _accept(self) -> None:
        line, item, self.line = self.line, self.item, None
        if line and isinstance(item, Entry | Choice) and item.accept:
            self._app.sounds.play("menu_select")
            if line.text or isinstance(item, Entry):
                item.accept(line.text)

    def _pick(self, letter: str) -> bool:
        """Use the row with that letter. If several share it, only select the next of them."""
        items = self._current()
        marked = enumerate(zip(items, self._marks(items), strict=True))
        rows = [
            index
            for index, (item, mark) in marked
            if item.enabled
            and letter in {item.letter, "" if mark is None else item.label[mark].upper()} - {""}
        ]
        if rows:
            self.selected = next((row for row in rows if row > self.selected), rows[0])
            if len(rows) == 1 and not isinstance(items[self.selected], Choice):
                self._use()
        return bool(rows)

    def _move(self, rows: int, around: bool) -> None:
        stops = [i for i, item in enumerate(self._current()) if not isinstance(item, Heading)]
        if self.selected in stops:
            at = stops.index(self.selected) + rows
            self._go(stops[at % len(stops) if around else min(max(at, 0), len(stops) - 1)])

    def _cross(self, way: str, around: bool) -> bool:
        """Move among tiles, cards and chips. Return False to leave the key to plain rows."""
        forms = [place_of(item) for item in self._current()]
        if {*forms} <= {"heading", "row"}:
            return False
        here = forms[self.selected]
        zones: dict[bool, list[list[int]]] = {True: [], False: []}
        for line in lines_of(forms):
            zones[forms[line[0]] in CHOOSABLE].append(line)
        if way == "Tab" and all(zones.values()):
            self._go(zones[False][0][0] if here in CHOOSABLE else self.chosen)
        elif here == "entry" and way in ("Left", "Right"):
            # The first choice says what is listed.
            if choice := next((i for i in self._current() if isinstance(i, Choice)), None):
                self._app.sounds.play("menu_move")
                choice.step(-1 if way == "Left" else 1)
        elif way == "Tab" or (here == "row" and way in ("Left", "Right")):
            return False
        else:
            self._go(neighbour(zones[here in CHOOSABLE], self.selected, way, around))
        return True

    def _go(self, row: int) -> None:
        if row != self.selected:
            self.selected = row
            self._app.sounds.play("menu_move")

    def _step(self, step: int) -> None:
        item = self.item
        if isinstance(item, Choice | Toggle) and item.enabled:
            self._app.sounds.play("menu_move")
            item.step(step) if isinstance(item, Choice) else item.change(not item.on)

    def _use(self) -> None:
        item = self.item
        if item is None or not item.enabled:
            return
        if isinstance(item, Button):
            self._app.sounds.play("menu_select")
            item.act()
        elif isinstance(item, Entry) or (isinstance(item, Choice) and item.accept):
            self.edit()
        else:
            self._step(1)

    def _hints(self, item: Item | None) -> tuple[Hint, ...]:
        on_pad = self._app.on_pad
        enter, escape, delete, tab = hint_keys(on_pad)
        if self.line:
            letters = [Hint("↑ ↓", "letter"), Hint("→", "next"), Hint(delete, "erase")]
            return (*(letters if on_pad else ()), Hint(enter, "accept"), Hint(escape, "cancel"))
        arrows = _ARROWS.get(item.form if item else "", "↑ ↓")
        hints = [Hint(arrows, "move")]
        if isinstance(item, Choice):
            hints.append(Hint("← →", "change"))
            if item.accept:
                hints.append(Hint(enter, "type"))
        else:
            hints.append(Hint(enter, "type" if isinstance(item, Entry) else "choose"))
        if item and item.clear and item.enabled:
            hints.append(Hint(delete, "reset"))
        if item and item.form == "entry":
            hints += [Hint("← →", "other lists"), Hint(tab, "options")]
        return (*hints, Hint(escape, "back")) if self._back else tuple(hints)


def hint_keys(on_pad: bool) -> tuple[str, str, str, str]:
    """Return the names of the keys or buttons that choose, go back, reset and change sides."""
    return ("A", "B", "X", "Y") if on_pad else ("Enter", "Esc", "Del", "Tab")
