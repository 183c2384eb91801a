"""A round as it is played: its views, its banners and its sounds."""

from collections.abc import Collection

from components import View
from ecs_tetris.engine import TICKS_PER_SECOND, aged
from ecs_tetris.play.cues import Cues, SoundQueue
from ecs_tetris.play.display.efforts import Player, RoundEfforts
from ecs_tetris.play.display.round import RoundDisplay, Words
from ecs_tetris.storage.matches import CURVE_TICKS, Effort
from ecs_tetris.versus import Match, limits
from ecs_tetris.versus.messages import Listed
from ecs_tetris.versus.round import Round

_GO_TICKS = TICKS_PER_SECOND // 2
_FADED_TICKS = 3 * TICKS_PER_SECOND
"""By now the last effects on a board that has stopped have played out."""


class LiveRound:
    """Follows one round of a match. `people` are the seats of the people at this machine."""

    def __init__(
        self, match: Match, round: Round, people: Collection[int], sounds: SoundQueue
    ) -> None:
        self._match, self.round, self._people, self._sounds = match, round, people, sounds
        self.large = large = self._choose_large()
        self.views = {seat: View() for seat in large}
        names, teams = match.names, match.teams
        small = [seat for seat in round.boards if seat not in large]
        if teams:
            small.sort(key=lambda seat: (not large or teams[seat] != teams[large[0]], teams[seat]))
        players = {
            seat: Player(names[seat], round.boards[seat].game, teams[seat] if teams else None)
            for seat in (*large, *small)
        }
        self.display = RoundDisplay(players, large, round.exchanges, round.places)
        self._efforts = RoundEfforts(players)
        self._handicaps = [*map(str, round.began.handicaps)]
        heard = [seat for seat in large if seat in people or not people]
        self._cues = [Cues(sounds, players[seat].game, self.display.pan(seat)) for seat in heard]
        self._stopped_for: dict[int, int] = {}
        """This counts the ticks since each board stopped for good."""
        self._countdown = ""
        self._ticks_since_go = _GO_TICKS
        self._end_sounded = False

    def _choose_large(self) -> list[int]:
        """Return the seats to show in full: both of two, or else those that are played here."""
        seats = list(self.round.boards)
        own = [seat for seat in seats if seat in self._people]
        own = own or [seat for seat in seats if seat in self._match.here][:1]
        return sorted(seats, key=lambda seat: seat not in own) if len(seats) == 2 else own

    def follow(self, ticks: int, attending: bool, hurried: bool) -> None:
        """Let ticks pass. If `hurried`, a key waits to be shown, so nothing else is redrawn."""
        round = self.round
        self.display.follow(ticks, hurried)
        # No time may pass behind the result, so the last effects are put out at once.
        passed = _FADED_TICKS if self._match.ended and not attending else ticks
        for seat in self.large:
            board = round.boards[seat]
            if board.stopped or (round.ended and board.game.tick == board.known):
                self._stopped_for[seat] = min(self._stopped_for.get(seat, 0) + passed, _FADED_TICKS)
            view, stopped_for = board.game.view(), self._stopped_for.get(seat)
            self.views[seat] = aged(view, stopped_for) if stopped_for else view
        while self._efforts.samples < round.clock // CURVE_TICKS:
            self._efforts.sample()
        self._sound(ticks)

    def efforts(self) -> dict[int, Effort]:
        places = dict.fromkeys(self.round.boards, 1) | self.round.places()
        return self._efforts.summed_up(places, self.round.exchanges.outs)

    def _sound(self, ticks: int) -> None:
        sounds, round = self._sounds, self.round
        for cues in self._cues:
            if ticks < limits.CATCH_UP:
                cues.play()
            else:
                cues.skip()
        self.display.sound(sounds)
        waiting = round.countdown and not round.ended and self._match.paused_by is None
        count = str(-(-round.countdown // limits.COUNT)) if waiting else ""
        self._ticks_since_go += ticks
        if count and count != self._countdown:
            sounds.play("count")
        elif self._countdown and not round.countdown:
            sounds.play("go")
            self._ticks_since_go = 0
        self._countdown = count
        if round.ended and not self._end_sounded:
            self._end_sounded = True
            if any(map(round.has_won, self._people)):
                sounds.play("win")
            elif self._people and self._match.ended:
                sounds.play("lose")

    def words(self, seat: int, listed: Listed | None) -> Words:
        """`listed` is the seat's player as the lobby of a room on the network has them."""
        board, won = self.round.boards[seat], self.round.has_won(seat)
        out = not won and (board.left or board.game.over not in (None, "goal"))
        return Words(self._detail(seat, listed), self._banner(seat, listed), out, won)

    def _detail(self, seat: int, listed: Listed | None) -> str:
        parts = [self._handicaps[seat]]
        if listed and listed.away and seat in self.large and not self._match.ended:
            parts[0] = f"has up to {limits.ABSENCE // TICKS_PER_SECOND} s to come back"
        elif listed and listed.ping is not None:
            parts.append(f"{listed.ping} ms")
        return " · ".join(filter(None, parts))

    def _banner(self, seat: int, listed: Listed | None) -> str:
        round, board = self.round, self.round.boards[seat]
        if round.has_won(seat):
            return "YOU WIN" if seat in self._people else "WINNER"
        if board.left:
            return "LEFT"
        if board.fault:
            return "FAULT"
        if round.ended and round.ended.winner is None:
            return "DRAW"
        if board.game.over:
            return "DONE" if board.game.over == "goal" else "K.O."
        if round.ended:
            return ""
        if seat in round.live and board.known >= round.horizon:
            return "WAIT"
        if listed and listed.away:
            return "AWAY"
        if seat in self.large or not self.large:
            return self._countdown or ("GO" if self._ticks_since_go < _GO_TICKS else "")
        return ""
