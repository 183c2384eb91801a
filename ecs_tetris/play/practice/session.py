"""A solo game that can be edited, undone and asked for hints."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from components import Overlay, Position, Tile, View
from ecs_tetris.config import Config
from ecs_tetris.engine import UserError, World
from ecs_tetris.game import start as start_game
from ecs_tetris.play.board import Board, Hint
from ecs_tetris.play.keys import Legend, first_keys
from ecs_tetris.play.practice import edits
from ecs_tetris.play.practice.advice import Advice
from ecs_tetris.play.practice.book import Book
from ecs_tetris.play.practice.history import History
from ecs_tetris.play.seats import Start
from ecs_tetris.play.session import Environment, Stage
from ecs_tetris.play.solo import SoloSession

if TYPE_CHECKING:
    from ecs_tetris.storage import Recorder


class PracticeSession(SoloSession):
    """Plays under rules that declare `PracticeTools`. `history` is that of `game` so far."""

    def __init__(
        self,
        env: Environment,
        config: Config,
        start: Start,
        game: World | None = None,
        recording: "Recorder | None" = None,
        history: History | None = None,
    ) -> None:
        self.brush = edits.Brush()
        self._in_stroke = False
        """The last step of the history is the stroke that is being painted."""
        self._earlier_history = history
        super().__init__(env, config, start, game, recording)

    def new_game(self, seed: int) -> World:
        position, pages = self.start.position, self.start.pages
        if pages and position == pages[0].position():
            position = Book(pages).position()
        return start_game(self.config.rules, seed, position)

    def begin(self, game: World) -> None:
        super().begin(game)
        self.tools = edits.tools_of(game.rules)
        self.history = self._earlier_history or History(game, Book(self.start.pages))
        self._earlier_history = None
        self.unranked = self.unranked or self.tools.name
        self.advice = Advice(game)

    def restart(self, *, same_seed: bool = False) -> None:
        """With a fumen open, start from the page that was last turned to."""
        book = self.history.book
        self.advice.close()
        super().restart(same_seed=same_seed)
        if book.pages:
            self.open_book(Book.open(book.pages, book.opened))
            self.resume()

    def countdown_length(self) -> int:
        """Return no count while nothing falls, since there is nothing to get ready for."""
        falling = self.game.state().get("gravity", True) and not self.game.over
        return super().countdown_length() if falling else 0

    def tick(self, seen: bool) -> None:
        super().tick(seen)
        if self.history.watch():
            self.advice.hide()
            self._in_stroke = False

    def finish(self) -> None:
        """End the game, unless it is over: then it stays on screen, to be undone."""
        if not self.game.over:
            super().finish()

    def advance(self, now: float) -> float:
        deadline = super().advance(now)
        try:
            self.advice.think()
        except UserError as error:
            self.env.notify(str(error))
        return deadline

    def close(self) -> None:
        self.advice.close()
        super().close()

    def undo(self) -> None:
        if not self._go_through_history(self.history.undo):
            self.env.notify("Nothing to undo")

    def redo(self) -> None:
        if not self._go_through_history(self.history.redo):
            self.env.notify("Nothing to redo")

    def _go_through_history(self, go: Callable[[], bool]) -> bool:
        """Go to another moment of the game, but keep the player's switches, handling and keys."""
        before = self.game.state()
        if not go():
            return False
        after = self.game.state()
        edits.release_keys(self.game)
        for name in self.tools.switches:
            if before.get(name) != after.get(name):
                self.game.tap(name)
        self.seats.join(self.game, self.config)
        if self.running:
            self.send(self.seats.start(self.env.now))
        self.cues.skip()
        self.advice.hide()
        self._in_stroke = False
        return True

    def edit(self, *commands: object, book: Book | None = None, amend: bool = False) -> None:
        """Make an edit as a step of its own, which takes the place of a top-out."""
        if self.game.over and not self._go_through_history(self.history.undo):
            self.start = replace(self.start, position=Position(), pages=())
            self.advice.close()
            super().restart()
        for command in commands:
            self.game.send(command)
        self.game.step()
        self.history.book = book or Book()
        self.history.mark(amend=amend)

    def paint_to(self, cell: edits.Cell) -> None:
        if squares := self.brush.extend_stroke(self.game.rules, cell):
            self.edit(*squares, book=self.history.book, amend=self._in_stroke)
            self._in_stroke = True

    def end_stroke(self) -> None:
        self.brush.end_stroke()
        self._in_stroke = False

    def open_book(self, book: Book) -> None:
        self.edit(*edits.set_position(self.game.rules, book.position()), book=book)

    def turn_page(self, step: int) -> None:
        book = self.history.book
        if not book.pages:
            raise UserError("there are no pages to turn; paste a fumen first")
        number = min(max(book.number + step, 0), len(book.pages) - 1)
        if number != book.number or book.strayed:
            self.open_book(Book.open(book.pages, number))

    @property
    def status(self) -> str:
        """There is always a status, or a terminal's board would move as one came or went."""
        usual = f"Drag to paint in {self.brush.colour(self.game.rules)}, or paste a fumen"
        if self.game.over and not self.ended:
            usual = f"{first_keys(self.bindings, 'undo')} takes the last step back"
        return self.advice.words(self.bindings) or self.history.book.note or usual

    def legend(self) -> Legend:
        """Undo and redo share a line, and the keys that turn pages go with the page's number."""
        legend = super().legend()
        for name in ("redo", "previous_page", "next_page"):
            legend.pop(name, None)
        if "undo" in legend:
            legend["undo"] = Hint(first_keys(self.bindings, "undo", "redo"), "Undo, redo")
        # Copying is left to the pause menu and the help: in a terminal, Ctrl-C quits.
        return legend if self.env.on_pad else legend | {"paste": Hint("Ctrl-V", "Paste a fumen")}

    def boards(self) -> tuple[Board, ...]:
        (board,), book = super().boards(), self.history.book
        view = board.view
        for placed, colour in ((book.target, "yellow"), (self.advice.hint, "white")):
            if placed:
                view = _with_placement(view, placed.kind, placed.cells, colour)
        if self.game.over and not self.ended:
            # No tick will come to play them out.
            view = replace(view, captions=[], effects=[])
            ending = "GOAL" if self.game.over == "goal" else "GAME OVER"
            board = replace(board, banner="" if self.stage is Stage.PAUSED else ending)
        if book.label:
            keys = first_keys(self.config.preferences.keys, "previous_page", "next_page")
            board = replace(board, detail=f"{book.label} · {keys}")
        return (replace(board, view=view, covered=False),)


def _with_placement(view: View, kind: str, cells: Sequence[tuple[int, int]], colour: str) -> View:
    """Return the view with a faint piece in a coloured frame, over ghosts but not squares."""
    tiles = dict(view.tiles)
    for cell in cells:
        if cell not in tiles or tiles[cell].ghost or tiles[cell].opacity < 1:
            tiles[cell] = Tile(kind, opacity=0.45, outline=colour)
    frames = [Overlay("frame", x, y, 1, 1, colour) for x, y in cells]
    return replace(view, tiles=tiles, overlays=[*view.overlays, *frames])
