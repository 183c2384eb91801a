"""Choosing a lesson or a puzzle from its card."""

from collections.abc import Sequence
from functools import partial

from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Heading, Item
from ecs_tetris.app.ui.lists import chosen_of
from ecs_tetris.app.ui.scene import Lead, Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.play.puzzles.coaching import with_keys
from ecs_tetris.puzzles import stars
from ecs_tetris.puzzles.packs import Kind, Pack, Puzzle, find_packs

_PICTURE_ROWS = 7
_DRAWINGS = ("IIII", "J../JJJ", "..L/LLL", ".OO/.OO", ".SS/SS.", ".T./TTT", "ZZ./.ZZ")
_PIECES = dict(zip("IJLOSTZ", _DRAWINGS, strict=True))


class ChoosePuzzle(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, kind: Kind) -> None:
        super().__init__(app)
        self.noun, self._kind = f"{kind}s", kind
        packs, faults = find_packs()
        app.configuration.tell(*faults)
        self._packs = [pack for pack in packs if pack.header.kind == kind]
        self._entries: list[Puzzle | Heading] = []
        """Each row before the chips has its puzzle or its heading here."""
        for pack in self._packs:
            heading = " · ".join(filter(None, (pack.title, pack.header.description)))
            self._entries += [Heading(heading), *pack.puzzles]
        self._earned: dict[str, int] | None = None
        self.uncover()

    def uncover(self) -> None:
        progress, before = self.app.store.progress, self._earned
        self._earned = stars.earned(progress)
        self._standing = stars.standing(self._earned, self._kind, self._packs)
        self._cards = [self._card(entry, self._earned) for entry in self._entries]
        if self._earned != before and self._standing.next:
            self.menu.selected = self.menu.chosen = self._entries.index(self._standing.next)

    def items(self) -> Sequence[Item]:
        if not (puzzle := chosen_of(self.menu, self._entries)):
            return ()
        start = partial(self._start, puzzle)
        return [*self._cards, Button("Start", start, form="chip", colour="cyan")]

    def page(self) -> Page:
        solved, total, count, _ = self._standing
        subtitle = f"{solved} of {total} solved, with {count} of {stars.MOST_STARS * total} stars"
        if not (puzzle := chosen_of(self.menu, self._entries)):
            return Page(self.noun.capitalize(), content=("There are none.",))
        teaches = with_keys(puzzle.teaches, self.config.preferences.keys)
        pieces = len((puzzle.position.hold or "") + puzzle.position.queue)
        return Page(
            self.noun.capitalize(),
            subtitle=subtitle,
            style="cards",
            lead=Lead(puzzle.title),
            figures=(("Pieces", str(pieces)),),
            content=(teaches or self.pack_of(puzzle).header.description,),
        )

    def pack_of(self, puzzle: Puzzle) -> Pack:
        return next(pack for pack in self._packs if puzzle in pack.puzzles)

    def _card(self, entry: Puzzle | Heading, earned: dict[str, int]) -> Item:
        if isinstance(entry, Heading):
            return entry
        start, value = partial(self._start, entry), stars.star_text(earned.get(entry.name, 0))
        return Button(entry.title, start, value, form="card", picture=puzzle_picture(entry))

    def _start(self, puzzle: Puzzle) -> None:
        self.app.push(routes.PlayPuzzle(puzzle))


def puzzle_picture(puzzle: Puzzle) -> str:
    if puzzle.shape:
        return board_picture(puzzle.shape, "")
    return board_picture(puzzle.position.board or (), puzzle.position.queue)


def board_picture(board: Sequence[str], queue: str) -> str:
    """Return a picture of a board, with the first piece above it."""
    piece = [f"...{row}" for row in _PIECES.get(queue[:1], ".").split("/")]
    gap = ["." * 10] * max(_PICTURE_ROWS - len(piece) - len(board), 1)
    return "/".join((*piece, *gap, *board))
