"""The review of one board in one round, which fills in a little at a time."""

from collections.abc import Generator, Sequence
from math import exp

from ecs_tetris.mods import ModChoice
from ecs_tetris.review.aims import Refusal, aim_of, check_rules, ranking_of
from ecs_tetris.review.moment import Moment
from ecs_tetris.review.reviewer import Reviewer
from ecs_tetris.review.turns import Turn, read_turns
from ecs_tetris.stacking.tools import practice_tools
from ecs_tetris.storage import Replay
from ecs_tetris.storage.replay import naming_file
from ecs_tetris.storage.rerun import prepare_round

KEY_MOMENTS = 3
_APART = 4
"""Key moments are this many pieces apart if they can be, since one slip brings on the next."""
_ACCURACY_LOSS = 80
"""A piece with this loss scores 100 / e."""
_READING_SHARE = 0.1
_MOST_SURPRISES = 0.2


class BoardReview:
    """Run `steps` to fill it in. Both that and making one can raise UserError."""

    def __init__(
        self, replay: Replay, round: int, place: int, mods: Sequence[ModChoice] = ()
    ) -> None:
        self._board = prepare_round(replay, round, mods, only=place)[0]
        self.replay, self.round, self.place = replay, round, place
        self.rules, self.name = self._board.rules, self._board.record.name
        ranking = ranking_of(self.rules, replay.table)
        check_rules(self.rules, ranking)
        self.aim = aim_of(self.rules, ranking, len(replay.rounds[round].boards) > 1)
        self.turns: list[Turn] = []
        """These are all there once the game has been read."""
        self.moments: list[Moment] = []
        """These are the turns that have been judged so far."""
        self.done = False
        self.steps = self._run()
        """It yields the share that is done every millisecond or two. Close it to give up."""

    @property
    def accuracy(self) -> float:
        """Return the mean score of the pieces so far, from 0 to 100."""
        scores = [exp(-moment.loss / _ACCURACY_LOSS) for moment in self.moments]
        return round(100 * sum(scores) / len(scores), 1) if scores else 100.0

    def key_moments(self) -> list[Moment]:
        """Return the few that cost most, in the order of the game."""
        chosen: list[Moment] = []
        worst = sorted((m for m in self.moments if m.fault), key=lambda moment: -moment.loss)
        mistakes = [moment for moment in worst if moment.is_mistake]
        for moments, apart in ((mistakes, _APART), (mistakes, 1), (worst, _APART)):
            for moment in moments:
                if len(chosen) < KEY_MOMENTS and all(
                    abs(moment.piece - other.piece) >= apart for other in chosen
                ):
                    chosen.append(moment)
        return sorted(chosen, key=lambda moment: moment.piece)

    def _run(self) -> Generator[float, None, None]:
        with naming_file(self.replay.path):
            turns = yield from read_turns(self._board, self.aim, _READING_SHARE)
        reviewer = Reviewer(self.rules, self.aim)
        edited = practice_tools(self.rules)
        if not edited and reviewer.surprises(turns) > 1 + _MOST_SURPRISES * len(turns):
            raise Refusal("a mod moves its squares in ways that the bot cannot foresee")
        self.turns = turns
        for index in range(len(turns)):
            share = _READING_SHARE + (1 - _READING_SHARE) * index / len(turns)
            work = reviewer.judge(turns, index)
            try:
                while True:
                    yield share
                    next(work)
            except StopIteration as finished:
                self.moments.append(finished.value)
        self.done = True
