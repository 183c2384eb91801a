"""Garbage falls from above."""

from components import GARBAGE, Player, Playfield, RiseWanted, Rising, RowsRisen, Turn
from ecs_tetris import System, Tick, query, single
from ecs_tetris.stacking import add_square, rising_is_held, stack_height

from .components import DELAY


class RainGarbage(System):
    """Between two pairs, lets in a garbage blob for each row that would have risen.

    They fill whole rows first, and the rest go to different columns, chosen at random.
    """

    replaces = "rise"
    reads = (RiseWanted,)
    emits = (RowsRisen,)

    def process(self, tick: Tick) -> None:
        rising = single(Rising)
        rising.wanted += self.read(RiseWanted)
        _, (player, turn) = query(Player, Turn)[0]
        if not rising.wanted or player.piece is not None or rising_is_held():
            return
        field = single(Playfield)
        count, rising.wanted = sum(wanted.rows for wanted in rising.wanted), []
        columns = tick.random("pairs").shuffled(range(field.width))
        bottom = max(field.height, stack_height(field))
        count = min(count, (len(field.rows) - bottom) * field.width)
        for index in range(count):
            row, place = divmod(index, field.width)
            add_square(field, GARBAGE, columns[place], bottom + row)
        if count > 0 and tick.emit(RowsRisen(-(-count // field.width))):
            turn.delays.append(DELAY)
