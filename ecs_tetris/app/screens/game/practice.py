"""What practice adds to the game screen: the keys, mouse and clipboard that work its tools."""

from collections.abc import Callable
from functools import partial

from ecs_tetris.app.screens.game.screen import Dialog
from ecs_tetris.app.screens.game.solo import SoloScreen
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Entry, Item
from ecs_tetris.app.ui.scene import OnCell, Page, Target
from ecs_tetris.engine import Action
from ecs_tetris.formats import fumen
from ecs_tetris.play.keys import Key
from ecs_tetris.play.practice import edits
from ecs_tetris.play.practice.book import LONGEST_QUEUE, Book
from ecs_tetris.play.practice.session import PracticeSession


class PracticeScreen(SoloScreen[PracticeSession]):
    def press(self, key: Key) -> bool:
        self.follow_stage()
        if key.down and not self.session.ended:
            if self.typing and key.name == "Escape":
                self.session.resume()
                return True
            if not self.typing and (tool := self._tool(key)):
                with self.session.catching_faults():
                    tool()
                return True
        return super().press(key)

    def _tool(self, key: Key) -> Callable[[], object] | None:
        session, preferences = self.session, self.config.preferences
        if "ctrl" in key.modifiers:
            undo = session.redo if "shift" in key.modifiers else session.undo
            chords = {"V": self._paste, "C": self._copy, "Z": undo, "Y": session.redo}
            if key.name in chords and not (self.menu and key.name in "ZY"):
                return chords[key.name]
        if self.menu:
            return None
        tools: dict[str, Callable[[], object]] = {
            "undo": session.undo,
            "redo": session.redo,
            "hint": partial(session.advice.toggle, preferences),
            "type_queue": self._ask_for_pieces,
            "brush": partial(session.brush.change, session.game.rules),
            "wipe": lambda: session.edit(session.tools.set_board(())),
            "previous_page": partial(session.turn_page, -1),
            "next_page": partial(session.turn_page, 1),
            **{name: partial(session.game.tap, name) for name in session.tools.switches},
        }
        actions = session.game.rules.declared(Action)
        bound = (name for name in actions if key.bound_in(preferences.keys, preferences.pad, name))
        return tools.get(next(bound, ""))

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        super().pointer(target, gesture, button)
        session = self.session
        if self.menu or session.ended or session.game.over or gesture in ("move", "release"):
            session.end_stroke()
        elif isinstance(target, OnCell):
            cell = target.x, target.y
            if gesture == "press":
                session.brush.start_stroke(session.game, cell, erase=button == "right")
            with session.catching_faults():
                session.paint_to(cell)

    def pause_items(self) -> list[Item]:
        first, *rest = super().pause_items()
        fumens = [Button("Paste a fumen", self._paste), Button("Copy as a fumen", self._copy)]
        return [first, *fumens, *rest]

    def _ask_for_pieces(self) -> None:
        session = self.session

        def accept(typed: str) -> None:
            session.resume()
            if typed.strip():
                session.edit(edits.set_pieces(session.game, typed))

        note = "The piece to play, then the next ones: TIO. Start with [S] to hold an S."
        entry = Entry("Pieces", "", accept, LONGEST_QUEUE, note=note)
        page = Page("Type the queue", style="dialog")
        self.ask(Dialog(lambda: page, lambda: [entry], session.resume, typing=True))

    def _paste(self) -> None:
        self.session.open_book(Book(fumen.decode(self.app.paste())))
        if self.menu:
            self.session.resume()

    def _copy(self) -> None:
        self.app.copy(edits.as_fumen(self.session.game), "the board as a fumen")
