"""The practice screen: a game that can be edited, undone and asked for hints."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from components import Position
from ecs_tetris.app.application import App
from ecs_tetris.app.screens.play import Play
from ecs_tetris.app.screens.practice import edits, marks
from ecs_tetris.app.screens.practice.advice import Advice
from ecs_tetris.app.screens.practice.book import LONGEST_QUEUE, Book
from ecs_tetris.app.screens.practice.history import History
from ecs_tetris.app.seats import Start
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Entry, Item
from ecs_tetris.app.ui.keys import Key
from ecs_tetris.app.ui.scene import Board, Hint, OnCell, Page, Scene, Target
from ecs_tetris.config import Bindings, Config
from ecs_tetris.engine import Action, UserError, World
from ecs_tetris.formats import fumen
from ecs_tetris.game import new_seed
from ecs_tetris.game import start as start_game

if TYPE_CHECKING:
    from ecs_tetris.storage import Recorder

SWITCHES = ("gravity", "retry")
"""Each is an action that switches something in the game, and the state's key for it."""


class PracticeScreen(Play):
    """`history`, if given, is that of `game` so far."""

    def __init__(
        self,
        app: App,
        config: Config,
        start: Start | None = None,
        game: World | None = None,
        recording: "Recorder | None" = None,
        history: History | None = None,
    ) -> None:
        self._brush = edits.Brush()
        self._painting = self._prompting = False
        self._earlier = history
        super().__init__(app, config, start, game, recording)

    def new_game(self, seed: int | None) -> World:
        position, pages = self.start.position, self.start.pages
        if pages and position == pages[0].position():
            position = Book(pages).position()
        return start_game(self.config.rules, new_seed() if seed is None else seed, position)

    def begin(self, game: World) -> None:
        super().begin(game)
        self.history = self._earlier or History(game, Book(self.start.pages))
        self._earlier = None
        self.unranked = self.unranked or "practice"
        self.advice = Advice(game)

    def restart(self, seed: int | None = None) -> None:
        """With a fumen open, from the page that was last turned to."""
        book = self.history.book
        self._start_afresh(seed)
        if book.pages:
            self._show(Book.open(book.pages, book.opened))
            self.resume()

    def _start_afresh(self, seed: int | None = None) -> None:
        self.advice.close()
        super().restart(seed)

    def resume(self) -> None:
        super().resume()
        self._prompting = False

    def counts(self) -> int:
        """There is nothing to get ready for while nothing falls."""
        return super().counts() if self.game.state()["gravity"] and not self.game.over else 0

    def tick(self, seen: bool) -> None:
        super().tick(seen)
        if self.history.watch():
            self.advice.hide()
            self._painting = False

    def finish(self) -> None:
        """A game that is over stays on screen, to be undone."""
        if not self.game.over:
            super().finish()

    def advance(self, now: float) -> float:
        deadline = super().advance(now)
        try:
            self.advice.think()
        except UserError as error:
            self.app.notify(str(error))
        return deadline

    def close(self) -> None:
        self.advice.close()
        super().close()

    def press(self, key: Key) -> bool:
        if self._prompting and key.down and key.name == "Escape":
            self.resume()
        elif key.down and not (self.typing or self.ended) and (tool := self._tool(key)):
            tool()
        else:
            return super().press(key)
        return True

    def _tool(self, key: Key) -> Callable[[], object] | None:
        if "ctrl" in key.modifiers:
            undo = self.redo if "shift" in key.modifiers else self.undo
            chords = {"V": self.paste, "C": self.copy, "Z": undo, "Y": self.redo}
            if key.name in chords and not (self.menu and key.name in "ZY"):
                return chords[key.name]
        if self.menu:
            return None
        preferences = self.config.preferences
        tools: dict[str, Callable[[], object]] = {
            "undo": self.undo,
            "redo": self.redo,
            "hint": partial(self.advice.toggle, preferences),
            "type_queue": self.ask_for_pieces,
            "brush": lambda: self._brush.change(self.game.rules),
            "wipe": lambda: self._edit([edits.wipe(self.game.rules)], Book()),
            "previous_page": partial(self.turn_page, -1),
            "next_page": partial(self.turn_page, 1),
            **{name: partial(self.game.tap, name) for name in SWITCHES},
        }
        actions = self.game.rules.declared(Action)
        bound = (name for name in actions if key.bound_in(preferences.keys, preferences.pad, name))
        return tools.get(next(bound, ""))

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        super().pointer(target, gesture, button)
        cell = (target.x, target.y) if isinstance(target, OnCell) else None
        if self.menu or self.ended or self.game.over or gesture in ("move", "release"):
            self._brush.lift()
            self._painting = False
        elif cell:
            if gesture == "press":
                self._brush.put_down(self.game, cell, erase=button == "right")
            if squares := self._brush.reach(self.game.rules, cell):
                self._edit(squares, self.history.book, amend=self._painting)
                self._painting = True

    def undo(self) -> None:
        if not self._travel(self.history.undo):
            self.app.notify("Nothing to undo")

    def redo(self) -> None:
        if not self._travel(self.history.redo):
            self.app.notify("Nothing to redo")

    def _travel(self, go: Callable[[], bool]) -> bool:
        """The game goes to another moment. The player's switches, handling and hands do not."""
        before = self.game.state()
        if not go():
            return False
        after = self.game.state()
        edits.let_go(self.game)
        for name in SWITCHES:
            if before.get(name) != after.get(name):
                self.game.tap(name)
        self.seats.sit(self.game, self.config)
        if self.running:
            self.send(self.seats.start(self.app.now))
        self.cues.skip()
        self.advice.hide()
        self._painting = False
        return True

    def _edit(self, commands: Sequence[object], book: Book, amend: bool = False) -> None:
        """A step of its own, which takes the place of a top-out."""
        if self.game.over and not self._travel(self.history.undo):
            self.start = replace(self.start, position=Position(), pages=())
            self._start_afresh()
        for command in commands:
            self.game.send(command)
        self.game.step()
        self.history.book = book
        self.history.mark(amend=amend)

    def ask_for_pieces(self) -> None:
        def accept(typed: str) -> None:
            self.resume()
            if typed.strip():
                self._edit([edits.set_pieces(self.game, typed)], Book())

        note = "The piece to play, then the next ones: TIO. Start with [S] to hold an S."
        entry = Entry("Pieces", "", accept, LONGEST_QUEUE, note=note)
        self.ask(lambda: Page("Type the queue"), lambda: [entry], self.resume)
        self._prompting = True
        if self.menu:
            self.menu.edit()

    def paste(self) -> None:
        self._show(Book(fumen.decode(self.app.paste())))
        if self.menu:
            self.resume()

    def turn_page(self, step: int) -> None:
        book = self.history.book
        if not book.pages:
            raise UserError("there are no pages to turn; paste a fumen first")
        number = min(max(book.number + step, 0), len(book.pages) - 1)
        if number != book.number or book.strayed:
            self._show(Book.open(book.pages, number))

    def _show(self, book: Book) -> None:
        self._edit(edits.load(self.game.rules, book.position()), book)

    def copy(self) -> None:
        text = edits.as_fumen(self.game)
        if not (write := self.app.abilities.write_clipboard):
            raise UserError(f"there is no clipboard here; copy the fumen by hand: {text}")
        write(text)
        self.app.notify("Copied the board as a fumen")

    def pause_items(self) -> list[Item]:
        first, *rest = super().pause_items()
        fumens = [Button("Paste a fumen", self.paste), Button("Copy as a fumen", self.copy)]
        return [first, *fumens, *rest]

    def legend(self) -> tuple[Hint, ...]:
        actions = self.game.rules.declared(Action)
        hints = marks.shortened(super().legend(), actions, self._bindings)
        # Copying is left to the pause menu and the help: in a terminal, Ctrl-C quits.
        return (*hints, *[Hint("Ctrl-V", "Paste a fumen")] * (not self.app.on_pad))

    @property
    def _bindings(self) -> Bindings:
        """Of the device that was last used."""
        return self.config.preferences.pad if self.app.on_pad else self.config.preferences.keys

    def board(self) -> Board:
        board, book = super().board(), self.history.book
        view = board.view
        for placed, colour in ((book.target, "yellow"), (self.advice.hint, "white")):
            if placed:
                view = marks.with_placement(view, placed.kind, placed.cells, colour)
        if self.game.over and not self.ended:
            # No tick will come to play them out.
            view = replace(view, captions=[], effects=[])
            ending = "GOAL" if self.game.over == "goal" else "GAME OVER"
            board = replace(board, banner="" if self.menu else ending)
        if book.label:
            keys = marks.first_keys(self.config.preferences.keys, "previous_page", "next_page")
            board = replace(board, detail=f"{book.label} · {keys}")
        return replace(board, view=view, covered=False)

    def scene(self) -> Scene:
        """There is always a status, or a terminal's board would move as one came or went."""
        scene = super().scene()
        usual = f"Drag to paint in {self._brush.colour(self.game.rules)}, or paste a fumen"
        if self.game.over and not self.ended:
            usual = f"{marks.first_keys(self._bindings, 'undo')} takes the last step back"
        words = scene.status or self.advice.words(self._bindings) or self.history.book.note
        return replace(scene, status=words or usual)
