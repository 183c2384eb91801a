"""Turns what the player paints, types and pastes into the commands of a mod's `PracticeTools`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from components import GARBAGE, PALETTE, Playfield, Position
from ecs_tetris.engine import Action, Rules, UserError, World, single
from ecs_tetris.formats import fumen
from ecs_tetris.stacking import PlayfieldSettings, PracticeTools, shapes, square_at, square_kinds
from ecs_tetris.stacking.text import EMPTY
from ecs_tetris.stacking.tools import practice_tools

Cell = tuple[int, int]


def tools_of(rules: Rules) -> PracticeTools:
    tools = practice_tools(rules)
    assert tools, "only a game with practice tools is edited"
    return tools


def release_keys(game: World) -> None:
    """Drop the keys of another moment. Mods that track keys themselves need the releases."""
    game.send(tools_of(game.rules).forget_keys())
    for seat in range(game.seats):
        for action in game.rules.declared(Action):
            game.release(action, seat)


def set_position(rules: Rules, position: Position) -> list[object]:
    """Return the commands that load a fumen's page. If it names no pieces, those in play stay."""
    if (width := rules[PlayfieldSettings].width) != fumen.WIDTH:
        raise UserError(
            f"a fumen is {fumen.WIDTH} wide, but this playfield is {width}; "
            f"paste it in a practice game that is {fumen.WIDTH} wide"
        )
    kinds = {EMPTY, *rules.derive(square_kinds)}
    rows = ("".join(k if k in kinds else GARBAGE for k in row) for row in position.board or ())
    commands = [tools_of(rules).set_board(tuple(rows))]
    if position.queue or position.hold:
        commands.append(tools_of(rules).set_pieces(position.queue, position.hold or ""))
    return commands


def set_pieces(game: World, typed: str) -> object:
    """Return the command for text such as `TIO`, `[S]TIO` to hold an S, or `[]` to hold none."""
    known, (queue, hold) = game.rules.derive(shapes), pieces_of(game)
    letters = "".join(c if c in known else c.upper() for c in re.sub(r"[\s,]", "", typed))
    if found := re.match(r"\[(.?)\]", letters):
        hold, letters = found[1], letters[found.end() :]
    if unknown := next((kind for kind in hold + letters if kind not in known), None):
        raise UserError(f"there is no piece {unknown!r}; type letters from {''.join(known)}")
    return tools_of(game.rules).set_pieces(letters or queue, hold)


def pieces_of(game: World) -> tuple[str, str]:
    """Return the piece in play followed by the previews, and the held piece."""
    state = game.state()
    return (state["piece"]["kind"] if state["piece"] else "") + state["next"], state["hold"] or ""


def as_fumen(game: World) -> str:
    width = game.rules[PlayfieldSettings].width
    return fumen.encode([fumen.page_of(game.state()["board"], width, *pieces_of(game))])


class Brush:
    """Paints in strokes. One that starts on a square erases."""

    def __init__(self) -> None:
        self.kind = GARBAGE
        self._last: Cell | None = None
        self._erasing = False

    def change(self, rules: Rules) -> None:
        kinds = list(rules.derive(square_kinds))
        following = dict(pairwise(kinds))
        self.kind = following.get(self.kind, kinds[0])

    def colour(self, rules: Rules) -> str:
        """Return the name of the colour that it paints in."""
        kind = rules.derive(square_kinds).get(self.kind)
        return kind.colour if kind and kind.colour in PALETTE else f"the colour of {self.kind}"

    def start_stroke(self, game: World, cell: Cell, erase: bool) -> None:
        game.enter()
        on_a_square = square_at(single(Playfield), *cell) is not None
        self._last, self._erasing = cell, erase or on_a_square

    def end_stroke(self) -> None:
        self._last = None

    def extend_stroke(self, rules: Rules, cell: Cell) -> list[object]:
        """Return the commands that paint up to this cell. There are none between strokes."""
        if self._last is None:
            return []
        start, self._last = self._last, cell
        kind = EMPTY if self._erasing else self.kind
        return [tools_of(rules).paint(x, y, kind) for x, y in _line(start, cell)]


def _line(start: Cell, end: Cell) -> Iterator[Cell]:
    """Yield the cells after `start` up to `end`, since a quick mouse skips some."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for step in range(1, steps + 1):
        yield start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)
