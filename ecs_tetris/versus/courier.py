"""Carries all that crosses between the boards of one round, and sees that each arrives once."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from components import AttackArrived, Opponent, OpponentsChanged
from ecs_tetris.engine import ModError, Stream, locate
from ecs_tetris.formats.log import pack_log
from ecs_tetris.stacking import Contender, PlayfieldSettings, Targeting
from ecs_tetris.versus import limits
from ecs_tetris.versus.messages import Attack, Delivery
from ecs_tetris.versus.reasons import ProtocolError, Why
from ecs_tetris.versus.round import Round


class Courier:
    """Takes attacks and messages from the referee's own run of each board, never from a guest.

    All that goes to one board is numbered in one sequence, and must enter its log in that order.
    """

    def __init__(
        self,
        round: Round,
        names: Sequence[str],
        rule: Targeting,
        announce: Callable[[Attack | Delivery], None],
    ) -> None:
        self._round, self._names, self._rule, self._announce = round, names, rule, announce
        self._holes = Stream(round.began.seed, "holes")
        """The boards do not choose holes, since equal players would then mirror each other."""
        self._contenders = {s: Contender(s, board.game.state) for s, board in round.boards.items()}
        self._attacks_by: Counter[int] = Counter()
        self._posted_to: Counter[int] = Counter()
        self._due: dict[int, deque[tuple[Attack | Delivery, object, int]]] = {
            seat: deque() for seat in round.followed
        }
        """Each followed log has yet to show these, kept with their commands and deadlines."""
        self._told: dict[int, OpponentsChanged] = {}
        self._told_at = 0, 0

    def carry(self) -> Counter[int]:
        """Pass on what the boards have sent, and return the lines of attack by seat."""
        sent: Counter[int] = Counter()
        for source, board in self._round.boards.items():
            for lines in board.take_sent():
                sent[source] += lines
                if not board.left and (target := self._target_of(source)) is not None:
                    self._attack(source, target, lines)
            for posted in board.take_messages():
                for seat in () if board.left else self._standing():
                    if seat in posted.to and seat != source:
                        self._deliver(seat, replace(posted.message, sender=source))
        self.tell_opponents(changed=bool(sent))
        return sent

    def tell_opponents(self, *, changed: bool) -> None:
        """Bring up to date what each board knows of the others, if its rules ask for that."""
        boards = self._round.boards
        if not next(iter(boards.values())).game.rules.knows_opponents:
            return
        standing = self._standing()
        moment = len(standing), self._round.clock // limits.AIM_EVERY
        if not changed and moment == self._told_at:
            return
        self._told_at = moment
        everyone = [Opponent(seat, self._names[seat], seat in standing) for seat in boards]
        for seat in standing:
            others = tuple(other for other in everyone if other.seat != seat)
            news = OpponentsChanged(others, self._target_of(seat))
            if news != self._told.get(seat):
                self._told[seat] = news
                self._deliver(seat, news)

    def _standing(self) -> list[int]:
        return [s for s, board in self._round.boards.items() if not (board.stopped or board.left)]

    def _target_of(self, source: int) -> int | None:
        others = [self._contenders[seat] for seat in self._standing() if seat != source]
        if not others:
            return None
        stream = Stream(self._round.began.seed, f"targets.{source}.{self._attacks_by[source]}")
        name = f'the targeting rule "{self._rule.name}"'
        try:
            chosen = self._rule.choose(self._contenders[source], tuple(others), stream)
        except Exception as error:
            raise ModError(f"{name} failed: {locate(error)}") from error
        if chosen not in others:
            raise ModError(f"{name} returned {chosen!r:.60}; return one of the others")
        return chosen.seat

    def _attack(self, source: int, target: int, lines: int) -> None:
        round, lines = self._round, min(lines, limits.LARGEST_ATTACK)
        self._contenders[source].last_target = target
        self._contenders[target].last_attacker = source
        self._attacks_by[source] += 1
        hole = self._holes.below(round.boards[source].game.rules[PlayfieldSettings].width)
        attack = Attack(round.number, target, self._posted_to[target], source, lines, hole)
        self._post(attack, AttackArrived(lines, hole))

    def _deliver(self, target: int, command: object) -> None:
        entry = pack_log([(0, command)])
        self._post(Delivery(self._round.number, target, self._posted_to[target], entry), command)

    def _post(self, news: Attack | Delivery, command: object) -> None:
        self._posted_to[news.target] += 1
        if news.target in self._due:
            deadline = self._round.clock + limits.GARBAGE_DEADLINE
            self._due[news.target].append((news, command, deadline))
        self._announce(news)

    def confirm(self, seat: int, tick: int, command: object) -> None:
        """Tick off a command in a guest's log. Raises ProtocolError unless it is the one due."""
        due = self._due[seat]
        _, wanted, deadline = due.popleft() if due else (None, None, 0)
        if command != wanted:
            raise ProtocolError(Why.GARBAGE_ALTERED())
        if tick > deadline:
            raise ProtocolError(Why.GARBAGE_LATE())

    def is_overdue(self, seat: int, tick: int) -> bool:
        """Tell whether a log that has reached that tick lacks something that it must have."""
        return bool(due := self._due[seat]) and tick > due[0][2]

    def unconfirmed(self, seat: int) -> Iterator[Attack | Delivery]:
        """Return what a guest must be sent again when it comes back."""
        return (news for news, _, _ in self._due[seat])
