"""The attacks on one board: how large each is, when it is ready, and where its hole is."""

from collections import deque
from copy import copy

from components import AttackArrived, AttackSent, Garbage, RiseWanted
from ecs_tetris.engine import UserError, World, single
from ecs_tetris.formats.tetrio.generator import Holes
from ecs_tetris.formats.tetrio.recording import Interaction, RecordedGame
from ecs_tetris.stacking import GarbageSettings

MAX_PENDING = 100


class Incoming:
    """Keeps a game's pending garbage as TETR.IO had it. The game itself cancels and raises it."""

    def __init__(self, game: World, recorded: RecordedGame) -> None:
        self._game = game
        self._holes = Holes(recorded.options.seed)
        wait = recorded.options.garbagespeed
        self._confirmed = {
            (attack.gameid, attack.iid): frame + wait
            for frame, kind, attack in recorded.events
            if kind == "interaction_confirm" and isinstance(attack, Interaction)
        }
        self._never = recorded.frames + wait + 1
        self._ready: deque[int] = deque()
        """For each pending attack, oldest first, this is the frame from which it may rise."""
        self._in_flight: deque[tuple[int, int]] = deque()
        """These are the number and lines of each attack that the opponent may not have yet."""
        self._sent_count = 0
        self._sent: list[AttackSent] = game.listen(AttackSent)
        self._rises: list[RiseWanted] = game.listen(RiseWanted)
        self._cap = game.rules[GarbageSettings].cap

    def receive(self, attack: Interaction) -> None:
        """Queue what is left of an attack, after those that it has crossed have cancelled it."""
        lines = attack.amt
        while lines and self._in_flight:
            number, own = self._in_flight.popleft()
            if number > attack.ackiid:
                if own > lines:
                    self._in_flight.appendleft((number, own - lines))
                lines = max(lines - own, 0)
        if lines:
            if len(self._ready) == MAX_PENDING:
                raise UserError(f"more than {MAX_PENDING} attacks wait at once")
            self._ready.append(self._confirmed.get((attack.gameid, attack.iid), self._never))
            self._game.send(AttackArrived(lines))

    def before_tick(self, frame: int) -> None:
        """Correct each attack that the game would raise too soon, too late or with another hole."""
        if not self._ready:
            return
        game, holes, room = self._game, copy(self._holes), self._cap
        game.enter()
        tick = game.tick + 1
        for place, (attack, ready) in enumerate(
            zip(single(Garbage).pending, self._ready, strict=False)
        ):
            hole = attack.hole
            if room > 0 and ready <= frame:
                hole = holes.rise(min(attack.lines, room))
                holes.next_attack()
            room -= attack.lines
            if hole != attack.hole or (attack.ready <= tick) != (ready <= frame):
                game.send(game.rules.commands["GarbageTimed"](place, tick + ready - frame, hole))

    def after_tick(self) -> None:
        """Take note of what the tick has sent, cancelled and raised."""
        for sent in self._sent:
            self._sent_count += 1
            self._in_flight.append((self._sent_count, sent.lines))
        self._sent.clear()
        if self._ready:
            for _ in range(len(self._ready) - len(single(Garbage).pending)):
                if self._rises:
                    self._holes.rise(self._rises.pop(0).rows)
                self._holes.next_attack()
                self._ready.popleft()
            if self._rises:
                self._holes.rise(self._rises.pop().rows)
