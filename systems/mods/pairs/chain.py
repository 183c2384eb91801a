"""A chain: blobs fall, groups pop and vanish, and what is left falls again."""

import esper

from components import (
    Cell,
    LinesCleared,
    Player,
    Playfield,
    RowsRisen,
    Square,
    SquaresSettled,
    ToppedOut,
    Turn,
)
from ecs_tetris import Phase, Rules, SettingError, System, Tick, query, single, ticks
from ecs_tetris.stacking import (
    PlayfieldSettings,
    delete_square,
    place_square,
    shapes,
    square_at,
    take_square,
)

from .components import (
    DELAY,
    BlobsVanished,
    Chain,
    Dropped,
    GroupsPopped,
    Popping,
)
from .settings import PairsSettings
from .stack import COLOURS, columns_of, doomed, entrance, every_cell, find_groups

REST = 5
"""Ticks between a blob's landing and what follows from it, so that the eye can keep up."""


class VanishBlobs(System):
    """Takes away the blobs that have finished popping."""

    phase = Phase.CLEAR
    emits = (BlobsVanished,)

    def process(self, tick: Tick) -> None:
        done = [
            (cell.x, cell.y, square.kind)
            for _, (popping, cell, square) in query(Popping, Cell, Square)
            if popping.until <= tick.number
        ]
        for x, y, _ in done:
            delete_square(single(Playfield), x, y)
        if done:
            tick.emit(BlobsVanished(tuple(done)))


class DropBlobs(System):
    """Lets every blob fall as far as it can, and makes the next pair wait until it has landed."""

    phase = Phase.CLEAR
    after = ("vanish_blobs",)
    reads = (SquaresSettled, BlobsVanished, RowsRisen)
    reactive = True

    @classmethod
    def check(cls, rules: Rules) -> None:
        if rules[PlayfieldSettings].seats > 1:
            raise SettingError(
                "pairs needs a playfield for each player; choose a mode other than co-op",
                "playfield.seats",
            )
        if any(set(shape.squares) - set(COLOURS) for shape in rules.derive(shapes).values()):
            raise SettingError(
                f"pairs needs pieces that are drawn with {', '.join(COLOURS)}; "
                "leave out the mod or the setting that brings other pieces",
                "pieces.shapes",
                "pieces.set",
            )

    def start(self, tick: Tick) -> None:
        settle(single(Playfield))

    def process(self, tick: Tick) -> None:
        self.read()
        player, (_, turn) = query(Player, Turn)[0]
        if not (chain := esper.try_component(player, Chain)):
            esper.add_component(player, chain := Chain())
        if DELAY not in turn.delays:
            turn.delays.append(DELAY)
        for square, rows in settle(single(Playfield)):
            esper.add_component(square, fall := Dropped(rows, tick.number))
            chain.until = max(chain.until, tick.number + fall.ticks + REST)


class PopGroups(System[PairsSettings]):
    """Once the blobs are still, pops each group and the garbage beside it, or ends the chain.

    A group counts as a line, so levels and goals work as they do in any mode.
    """

    phase = Phase.CLEAR
    after = ("drop_blobs",)
    emits = (GroupsPopped, LinesCleared, ToppedOut)

    def process(self, tick: Tick) -> None:
        for player, (chain, turn) in query(Chain, Turn):
            if chain.until <= tick.number and not self._pop(tick, player, chain):
                esper.remove_component(player, Chain)
                turn.delays.remove(DELAY)
                field = single(Playfield)
                if square_at(field, *entrance(field)) is not None:
                    tick.emit(ToppedOut("block_out"))

    def _pop(self, tick: Tick, player: int, chain: Chain) -> bool:
        field = single(Playfield)
        columns = columns_of(field)
        blobs = every_cell(columns)
        if not (groups := find_groups(columns, blobs, self.settings.group)):
            return False
        chain.links += 1
        chain.until = tick.number + max(ticks(self.settings.pop_ms), 1)
        cells = doomed(columns, groups)
        for x, y in cells:
            esper.add_component(field.squares[y][x], Popping(tick.number, chain.until))
        garbage = len(cells) - sum(len(group.cells) for group in groups)
        all_clear = len(cells) == len(blobs)
        tick.emit(GroupsPopped(player, chain.links, tuple(groups), garbage, all_clear))
        rows = tuple(group.cells[0][1] for group in groups)
        tick.emit(LinesCleared(player, rows, garbage, all_clear))
        return True


def settle(field: Playfield) -> list[tuple[int, int]]:
    """Close the gaps in every column. Return each square that fell, and by how many rows."""
    heights, fallen = [0] * field.width, []
    for y, row in enumerate(field.squares):
        for x in sorted(row):
            if y > heights[x]:
                place_square(field, square := take_square(field, x, y), x, heights[x])
                fallen.append((square, y - heights[x]))
            heights[x] += 1
    return fallen
