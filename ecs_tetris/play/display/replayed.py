"""A round of a match's replay, shown as it was shown live."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from components import View
from ecs_tetris.engine import World
from ecs_tetris.play.board import Board
from ecs_tetris.play.cues import SoundQueue
from ecs_tetris.play.display.efforts import Player
from ecs_tetris.play.display.round import RoundDisplay, Situation, Words
from ecs_tetris.storage import Playback, Replay
from ecs_tetris.storage.replay import RecordedRound
from ecs_tetris.versus.exchanges import Exchanges
from ecs_tetris.versus.teams import places_by_side


def players_of(round: RecordedRound, games: Sequence[World]) -> dict[int, Player]:
    boards = zip(round.boards, games, strict=True)
    return {board.seat: Player(board.name, game, board.team) for board, game in boards}


def places_of(players: Mapping[int, Player], winners: Sequence[str] | None) -> dict[int, int]:
    """Return the place of each seat whose side is out, or of all once the `winners` are known."""
    sides = {seat: seat if one.team is None else -1 - one.team for seat, one in players.items()}
    outs = {s: one.game.tick for s, one in players.items() if one.game.over not in (None, "goal")}
    won = None if winners is None else {s for s, one in players.items() if one.name in winners}
    return places_by_side(sides, outs, won)


def wins_of(rounds: Sequence[RecordedRound]) -> Counter[str]:
    return Counter(name for each in rounds for name in set(each.winners))


class ReplayedRound:
    """Follows a playback forward from where it stands. Make another after a seek."""

    def __init__(self, replay: Replay, number: int, playback: Playback, focus: int) -> None:
        self._round, self._playback = replay.rounds[number], playback
        self._players = players = players_of(self._round, playback.games)
        self.focus, self._followed = focus, [*players][focus]
        between = self._round.between
        self._first_to = (
            between.first_to if between else max(wins_of(replay.rounds).values(), default=1)
        )
        before, after = (wins_of(replay.rounds[:count]) for count in (number, number + 1))
        self._wins = [{s: wins[one.name] for s, one in players.items()} for wins in (before, after)]
        self._winners = self._round.winners
        self._history = between.exchanges if between else ()
        self._exchanges = Exchanges(bool(between and between.badges))
        self._catch_up()
        large = [*players] if len(players) == 2 else [self._followed]
        self.display = RoundDisplay(players, large, self._exchanges, self._places)

    @property
    def _ended(self) -> bool:
        return self._playback.tick >= self._playback.length

    def _places(self) -> dict[int, int]:
        return places_of(self._players, self._winners if self._ended else None)

    def _catch_up(self) -> None:
        applied, history = self._exchanges.history, self._history
        while len(applied) < len(history) and (
            self._ended or history[len(applied)].tick <= self._playback.tick
        ):
            self._exchanges.apply(history[len(applied)], history[len(applied)].tick)

    def follow(self, ticks: int, sounds: SoundQueue | None, exact: bool) -> None:
        """If `exact`, as in a pause, no small board is left a moment behind."""
        self._catch_up()
        self.display.follow(ticks)
        if exact or self._ended:
            self.display.refresh()
        self.display.sound(sounds)

    def boards(self, view: Callable[[World], View]) -> tuple[Board, ...]:
        now = Situation(self._wins[self._ended], self._first_to, self._ended)
        return self.display.boards(now, self._words, lambda seat: view(self._players[seat].game))

    def _words(self, seat: int) -> Words:
        name, game, _ = self._players[seat]
        won = self._ended and name in self._winners
        ending = "WINNER" if won else "DONE" if game.over == "goal" else "K.O." if game.over else ""
        return Words("following" if seat == self._followed else "", ending, ending == "K.O.", won)
