"""A stand-in opponent, with which one board can try out a mod's messages."""

from msgspec.structs import replace

from components import MessageSent, Opponent, OpponentsChanged
from ecs_tetris.engine import World

_SEAT = 1


class Echo:
    """Sends every message back to the board that sent it. Rules that know no opponents get none."""

    def __init__(self, game: World) -> None:
        self._game = game
        self._heard: list[MessageSent] = game.listen(MessageSent)
        if game.rules.knows_opponents:
            game.send(OpponentsChanged((Opponent(_SEAT, "Echo"),), _SEAT))

    def answer(self) -> None:
        """Call it after each tick."""
        for sent in self._heard:
            if _SEAT in sent.to:
                self._game.send(replace(sent.message, sender=_SEAT))
        self._heard.clear()
