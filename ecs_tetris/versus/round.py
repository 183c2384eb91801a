"""One round: a board a seat, and the clock that they share."""

from collections.abc import Callable, Mapping, Sequence

from ecs_tetris.engine import Rules
from ecs_tetris.game import start
from ecs_tetris.versus import collector, limits
from ecs_tetris.versus.boards import Controller, FollowedBoard, LiveBoard, SeatBoard
from ecs_tetris.versus.exchanges import Exchanges
from ecs_tetris.versus.handicaps import Handicap
from ecs_tetris.versus.messages import Resend, RoundBegan, RoundEnded
from ecs_tetris.versus.releases import FIRST
from ecs_tetris.versus.teams import places_by_side, shares_win

_CATCH_UP_BURSTS = 3
"""A crowd that is behind runs only this many times as fast, so that the board here can go on."""


class Round:
    def __init__(
        self,
        began: RoundBegan,
        rules_for: Callable[[Handicap], Rules],
        here: Mapping[int, Controller],
        shared: bool,
        sides: Sequence[int],
        badges: bool,
    ) -> None:
        self.sides = sides
        """Seats that have the same number here win and lose together."""
        self.crowded = len(sides) > limits.FEW_SEATS
        self.began = began
        self.number = began.round
        self.ended: RoundEnded | None = None
        self.clock = 0
        """It counts the ticks of play. A board that has stood frozen is behind it."""
        self.countdown = 0
        """Play starts or resumes in this many ticks."""
        self.horizon = limits.LONGEST_ROUND
        """No board here may pass this tick."""
        self.exchanges = Exchanges(badges)
        self.live: dict[int, LiveBoard] = {}
        self.followed: dict[int, FollowedBoard] = {}
        self.boards: dict[int, SeatBoard] = {}
        self._turn = 0
        self._owed: tuple[int, ...] = ()
        game = None
        try:
            for seat, handicap in enumerate(began.handicaps):
                if handicap is None:
                    continue
                game = start(rules_for(handicap), began.seed, began.position)
                if seat in here:
                    self.live[seat] = LiveBoard(game, self.number, seat, here[seat], shared)
                    self.boards[seat] = self.live[seat]
                else:
                    self.boards[seat] = self.followed[seat] = FollowedBoard(game, self.number, seat)
        except BaseException:
            if game:
                game.close()
            self.close()
            raise

    def take_over(self, seat: int, player: Controller, resend: Resend) -> None:
        """Play a board that has been followed so far, from the end of its log."""
        past = self.followed[seat]
        past.run(past.known)
        board = LiveBoard(past.game, self.number, seat, player, shared=True)
        board.take_over(past, resend)
        self.boards[seat] = self.live[seat] = board
        del self.followed[seat]
        self.clock = board.known

    def tick(self, paused: bool, follow: bool) -> None:
        """In a crowd, boards take turns to run several ticks, which costs much less."""
        burst = limits.LOG_EVERY
        self._turn = (self._turn + follow) % burst
        for seat, followed in self.followed.items() if follow else ():
            if not self.crowded:
                followed.follow()
            elif seat % burst == self._turn:
                followed.run(_CATCH_UP_BURSTS * burst)
        if self.crowded:
            collector.release(self) if self.ended else collector.tick(self)
        if paused or self.ended:
            return
        if self.countdown:
            self.countdown -= 1
            return
        self.clock += 1
        # A crowd's bots sit out a tick that shows a key, and make it up in the next.
        owed = (*self._owed, self.clock)
        due, self._owed = (owed, ()) if follow else ((), owed)
        for seat, board in self.live.items():
            ticks = 1
            # The built-in bot counts ticks and not time, so it cannot tell.
            if self.crowded and board.level:
                ticks = sum(min(burst, turn) for turn in due if (turn - seat) % burst == 0)
            if ticks and board.known < self.horizon and not board.stopped:
                board.run(min(ticks, self.horizon - board.known))

    def skip(self, ticks: int) -> None:
        """Let time pass in which the boards here stand frozen."""
        self.clock += max(ticks - self.countdown, 0)
        self.countdown = max(self.countdown - ticks, 0)

    def clock_for(self, seat: int | None) -> int:
        """Return the time that a seat's lead and deadlines count from.

        It is where the seat's log has got to, so falling behind does not put off garbage.
        """
        board = None if seat is None else self.followed.get(seat)
        if board is None or board.game.rules.revision == FIRST:
            return self.clock
        return min(board.known, self.clock)

    def winners(self) -> list[int] | None:
        """Return the seats that have won, or None while undecided. A draw has no side or several.

        The tick of each ending counts, not when the news of it came. But a board that reaches
        the goal alone is charged the time that it has lost, or a slow clock would win races.
        """
        ends = {seat: board.game.tick for seat, board in self.boards.items() if board.stopped}
        if not ends:
            return None
        ticks = list(ends.values())
        for seat, tick in ends.items():
            if self._finished(seat) and ticks.count(tick) == 1:
                ends[seat] += self.boards[seat].late
        running = [board.game.tick for seat, board in self.boards.items() if seat not in ends]
        standing = set(self.boards)
        for tick in sorted(set(ends.values())):
            if running and min(running) < tick:
                break
            ending = [seat for seat in ends if ends[seat] == tick]
            if finishers := [seat for seat in ending if self._finished(seat)]:
                scores = {
                    seat: self.boards[seat].game.state().get("score", 0) for seat in finishers
                }
                return [seat for seat in finishers if scores[seat] == max(scores.values())]
            standing -= set(ending)
            if len({self.sides[seat] for seat in standing}) < 2:
                return sorted(standing)
        return None

    def places(self) -> dict[int, int]:
        """Return the place of each seat whose side is out, or of all once the round has ended."""
        sides = {seat: self.sides[seat] for seat in self.boards}
        outs = {seat: board.game.tick for seat, board in self.boards.items() if self.is_out(seat)}
        if not (ended := self.ended):
            return places_by_side(sides, outs, None)
        # A guest's own board runs on until the result reaches it.
        outs = {seat: tick for seat, tick in outs.items() if tick <= ended.ticks[seat]}
        return places_by_side(sides, outs, set(filter(self.has_won, sides)))

    def is_out(self, seat: int) -> bool:
        """Tell whether a board has stopped short of winning."""
        return self.boards[seat].stopped and not self._finished(seat)

    def has_won(self, seat: int) -> bool:
        return shares_win(self.sides, self.ended.winner if self.ended else None, seat)

    def _finished(self, seat: int) -> bool:
        game = self.boards[seat].game
        return game.over == "goal" or (not game.over and game.tick == limits.LONGEST_ROUND)

    def close(self) -> None:
        collector.release(self)
        for board in self.boards.values():
            board.close()
