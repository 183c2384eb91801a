"""One round between two bots, as a real match plays it."""

from math import inf
from typing import NamedTuple

from ecs_tetris.config import Request, load
from ecs_tetris.versus import Controller, Room, plan_from


class Duel(NamedTuple):
    winner: str | None
    """None if the round was stopped."""
    seconds: float
    attacks: dict[str, int]


def duel(bots, seed, most_seconds=inf):
    """Play a round. The bots change seats with each seed."""
    config = load(Request("versus", settings={"match.first_to": 1}, user=False))
    room = Room(plan_from(config, seed=seed))
    try:
        for bot in bots[::-1] if seed % 2 else bots:
            room.add(bot.name, Controller(bot))
        room.set_ready(True)
        room.advance(1)
        match = room.match
        while not match.ended and match.round.clock < 60 * most_seconds:
            room.advance(30)
        boards = match.round.live.values()
        attacks = {board.bot.name: board.game.state()["attack"] for board in boards}
        winner = match.result()["winner"] if match.ended else None
        return Duel(winner, match.round.clock / 60, attacks)
    finally:
        room.close()
