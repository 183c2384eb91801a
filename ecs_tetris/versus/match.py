"""A match as every side sees it. It decides nothing: it applies what the referee announces."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from ecs_tetris.engine import REVISION, ModError, Reading, Rules, Stat, World
from ecs_tetris.formats.frames import Between
from ecs_tetris.storage import Store
from ecs_tetris.versus import limits
from ecs_tetris.versus.boards import Controller
from ecs_tetris.versus.handicaps import handicapped
from ecs_tetris.versus.messages import (
    Attack,
    Delivery,
    Exchanged,
    Left,
    Log,
    MatchBegan,
    MatchEnded,
    News,
    Paused,
    Resend,
    RoundBegan,
    RoundEnded,
    Tally,
)
from ecs_tetris.versus.reasons import ProtocolError, Reason, Refusal, Why, understand
from ecs_tetris.versus.releases import at_revision
from ecs_tetris.versus.round import Round
from ecs_tetris.versus.teams import team_name


class Match:
    """`here` are the seats played on this machine; `shared` says that others will follow them."""

    def __init__(
        self,
        began: MatchBegan,
        rules: Rules,
        here: dict[int, Controller],
        *,
        shared: bool = False,
        store: Store | None = None,
        title: str = "",
    ) -> None:
        self.began = began
        self.names = began.names
        self.terms = began.terms
        self.teams = began.teams
        """It has each seat's team, or is empty."""
        self.sides = began.teams or tuple(range(len(self.names)))
        """Seats that have the same number here win and lose together."""
        self.here = here
        self.shared = shared
        self.tally = Tally((0,) * len(self.names), (0,) * len(self.names))
        self.stats: dict[str, dict[int, Reading]] = {}
        """Each mod's statistic has every seat's best of the rounds so far."""
        self.round: Round | None = None
        self.previous: Round | None = None
        """The round before is closed, but kept for a guest who missed its end."""
        self.left: dict[int, Left] = {}
        self.failure: Reason | None = None
        """A mod has failed on this machine. The others are told which, but no path of its files."""
        self.paused_by: int | None = None
        self.ended: MatchEnded | None = None
        self.restoring = False
        """The program has been restarted, so its own board is followed until it is `restore`d."""
        self.hurried = False
        """A key waits to be shown, so the next tick leaves the other boards for later."""
        self._skipped = self._closed = False
        self.notices: list[str] = []
        self.replay: Path | None = None
        """The replay has been saved here."""
        if began.revision < REVISION:
            self.notices.append("Someone here has an older release, so its rules are played")
        self._rules_for = cache(partial(handicapped, at_revision(rules, began.revision)))
        self._store = store
        self._recorder = store.record_match(title) if store else None

    @property
    def is_local(self) -> bool:
        return len(self.here) == len(self.names)

    @property
    def may_pause(self) -> bool:
        """One player may not hold up several others."""
        return (self.is_local or len(self.names) == 2) and bool(self.here) and not self.ended

    def side_name(self, seat: int) -> str:
        """Return the name under which a seat wins: its team's, or else its own."""
        return team_name(self.teams[seat]) if self.teams else self.names[seat]

    def result(self) -> dict[str, Any]:
        winner = self.ended.winner if self.ended else None
        stats = {
            name: {self.names[seat]: stat.value for seat, stat in by_seat.items()}
            for name, by_seat in self.stats.items()
        }
        teams = {self.names[seat]: team_name(team) for seat, team in enumerate(self.teams)}
        return {
            "winner": None if winner is None else self.side_name(winner),
            "wins": dict(zip(self.names, self.tally.wins, strict=True)),
            "sent": dict(zip(self.names, self.tally.sent, strict=True)),
            **({"teams": teams} if teams else {}),
            **({"stats": stats} if stats else {}),
        }

    def tick(self) -> None:
        if self.round:
            self._skipped, self.hurried = self.hurried and not self._skipped, False
            try:
                self.round.tick(self.paused_by is not None, follow=not self._skipped)
            except ModError as error:
                self.save(fault=str(error))
                raise
            if self._recorder and not self.round.ended:
                self._recorder.update()

    def apply(self, news: News) -> None:
        """Raises ProtocolError for news that does not fit. News that comes twice does no harm."""
        self._check(news)
        round = self.round
        match news:
            case _ if self.ended:
                pass
            case RoundBegan() if round is None or news.round > round.number:
                self._begin(news)
            case Left() if news.seat not in self.left:
                why = understand(news.why, news.reason)
                self.left[news.seat] = Left(news.seat, str(why), why)
                self.notices.append(format(why, self.names[news.seat]))
                if round and news.seat in round.boards:
                    round.boards[news.seat].left = True
            case MatchEnded():
                self.ended, self.tally, self.paused_by = news, news.tally, None
                for board in round.live.values() if round else ():
                    board.end_bot()
                self.save()
            case Exchanged() if round and round.number == news.round:
                round.exchanges.apply(news, round.clock)
            case Paused():
                self._pause(news)
            case Log() | Attack() | Delivery() | RoundEnded() if (
                round and round.number == news.round
            ):
                self._apply_to(round, news)

    def _apply_to(self, round: Round, news: Log | Attack | Delivery | RoundEnded) -> None:
        match news:
            case _ if round.ended:
                pass
            case Log() if board := round.followed.get(news.seat):
                board.extend(news, board.read(news), news.end)
            case Attack() | Delivery() if news.target in round.live:
                round.live[news.target].receive(news)
            case RoundEnded():
                round.ended, self.tally = news, news.tally

    def _check(self, news: News) -> None:
        seats = [getattr(news, field, None) for field in ("seat", "source", "winner", "by")]
        seats += news.seats if isinstance(news, Exchanged) else ()
        lists = [getattr(news, field, self.names) for field in ("handicaps", "ticks")]
        if tally := getattr(news, "tally", None):
            lists += [tally.wins, tally.sent]
        if isinstance(news, RoundBegan) and sum(h is not None for h in news.handicaps) < 2:
            raise ProtocolError(Why.TOO_FEW_SEATS())
        count = len(self.names)
        if any((seat or 0) >= count for seat in seats) or any(len(each) != count for each in lists):
            raise ProtocolError(Why.UNKNOWN_SEATS())

    def _begin(self, began: RoundBegan) -> None:
        here = {} if self.restoring else self.here
        round = Round(began, self._rules_for, here, self.shared, self.sides, self.terms.badges)
        round.countdown = self.terms.countdown * limits.COUNT
        if self.round:
            self._record_end(self.round)
            self.round.close()
        self.previous, self.round, self.tally = self.round, round, began.tally
        for seat, board in round.boards.items():
            board.left = seat in self.left
            if self._recorder:
                team = self.teams[seat] if self.teams else None
                self._recorder.add(self.names[seat], board.game, team)

    def restore(self, resend: Resend) -> None:
        """Take up the seat here again, now that its log has come. Raises Refusal if it has not."""
        round, self.restoring = self.round, False
        for seat, player in self.here.items():
            if round and round.number == resend.round and seat in round.followed:
                if round.followed[seat].known != resend.start:
                    raise Refusal(Why.NO_RESTART())
                round.take_over(seat, player, resend)
                round.countdown = self.terms.countdown * limits.COUNT

    def _pause(self, news: Paused) -> None:
        if self.round and self.paused_by is not None and news.by is None:
            # A board that ran on until the news came gives those ticks back.
            ahead = max((board.known - news.clock for board in self.round.live.values()), default=0)
            self.round.countdown = self.terms.countdown * limits.COUNT + max(ahead, 0)
        self.paused_by = news.by

    def _record_end(self, round: Round) -> None:
        for board in round.followed.values():
            board.run(limits.LAG)
        if round.ended:
            for seat, ended in round.boards.items():
                self._keep_stats(seat, ended.game, dict(enumerate(round.ended.stats)).get(seat, {}))
        if self._recorder:
            winner = round.ended.winner if round.ended else None
            history = tuple(round.exchanges.history) if len(round.boards) > 2 else ()
            between = Between((*round.boards,), self.terms.first_to, self.terms.badges, history)
            self._recorder.end_round(None if winner is None else self.names[winner], between)

    def _keep_stats(self, seat: int, game: World, announced: dict[str, int]) -> None:
        """Keep a seat's best of each statistic. The referee's value stands, if it gave one."""
        # A mod's `text` may fail on a value that only a false host would announce.
        with suppress(Exception):
            for name, stat in game.stats().items():
                if (value := announced.get(name, stat.value)) != stat.value:
                    text = game.rules.declared(Stat)[name].text(value)
                    stat = replace(stat, value=value, text=str(text))
                best = self.stats.setdefault(name, {})
                best[seat] = min(best.get(seat, stat), stat, key=lambda each: each.merit)

    def save(self, fault: str = "") -> None:
        """End the replay here. Further calls do nothing."""
        if fault:
            self.failure = Why.MOD_FAILED(failure=fault.partition(": ")[0])
        if self.round and not fault:
            self._record_end(self.round)
        if self._recorder:
            recorder, self._recorder = self._recorder, None
            winner = self.ended.winner if self.ended else None
            outcome = "" if winner is None else f"{self.side_name(winner)} won"
            self.replay = recorder.finish(fault=fault, figure=outcome)

    def close(self) -> None:
        """Save the replay and free the boards. Further calls do nothing."""
        if not self._closed:
            self._closed = True
            self.save()
            if self.round:
                self.round.close()
