"""The two ways for a game to end."""

from components import Level, Player, Score, ToppedOut
from ecs_tetris import TICKS_PER_SECOND, Goal, Phase, Rules, System, Tick, query, single
from ecs_tetris.stacking import GoalSettings, delete_piece, targets

GOALS = (
    Goal("lines", "Lines", lambda tick: single(Score).lines),
    Goal("garbage", "Garbage", lambda tick: single(Score).garbage_lines),
    Goal("level", "Level", lambda tick: single(Level).number - 1),
    Goal("score", "Score", lambda tick: single(Score).points),
    Goal("pieces", "Pieces", lambda tick: single(Score).pieces),
    Goal("seconds", "Time", lambda tick: tick.number // TICKS_PER_SECOND),
)


class Win(System[GoalSettings]):
    """Ends the game when its goals are met. It runs first, so a last clear beats a top-out."""

    name = "goal"
    phase = Phase.OUTCOME

    @classmethod
    def check(cls, rules: Rules) -> None:
        rules.derive(targets)

    def __init__(self) -> None:
        self.targets = self.rules.derive(targets)

    def process(self, tick: Tick) -> None:
        met = 0
        for goal, target in self.targets:
            met += goal.measure(tick) >= target
        if met and (self.settings.need == "any" or met == len(self.targets)):
            tick.end("goal")


class Lose(System):
    """Ends the game on a top-out, and takes away the pieces in play."""

    phase = Phase.OUTCOME
    reads = (ToppedOut,)
    reactive = True

    def start(self, tick: Tick) -> None:
        self.process(tick)

    def process(self, tick: Tick) -> None:
        if events := self.read(ToppedOut):
            tick.end(events[0].reason)
            for _, player in query(Player):
                if player.piece is not None:
                    delete_piece(player.piece)
