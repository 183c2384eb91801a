"""Runs an input log again. Replays, continued games and opponents' boards all come down to this."""

from collections.abc import Sequence
from typing import Any

from ecs_tetris.engine.world import World

Entry = tuple[int, Any]
"""A command, after the number of ticks that had run when it was sent."""


class LogRunner:
    """Sends a game each entry of a log on its tick. The log may grow while it is being run."""

    def __init__(self, game: World, log: Sequence[Entry]) -> None:
        self.game = game
        self.log = log
        self.sent = 0
        """How many entries the game has been sent. Set it back when a snapshot is restored."""

    def run_to(self, tick: int, *, seen: bool = False) -> None:
        """Run until that many ticks have passed, or the game is over. `seen` draws the last one.

        The entries that follow that tick are not sent yet.
        """
        game, log = self.game, self.log
        while game.tick < tick and not game.over:
            self.send_due()
            stop = min(tick, log[self.sent][0]) if self.sent < len(log) else tick
            game.step(stop - game.tick, seen=seen and stop == tick)

    def send_due(self, count: int | None = None) -> None:
        """Send the entries that precede the next tick, stopping once `count` are sent in all."""
        log, now = self.log, self.game.tick
        end = len(log) if count is None else min(count, len(log))
        while self.sent < end and log[self.sent][0] <= now:
            self.game.send(log[self.sent][1])
            self.sent += 1
