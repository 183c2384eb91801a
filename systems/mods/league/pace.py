"""A long round quickens."""

from components import Speed
from ecs_tetris import Phase, System, Tick, query, ticks
from ecs_tetris.stacking import GravitySettings

from .settings import MILLION, LeagueSettings


class LateGravity(System[LeagueSettings]):
    """Once a round is late, gravity gains the same amount on every tick."""

    phase = Phase.INPUT
    after = ("speed",)
    before = ("input",)

    def __init__(self) -> None:
        self.since = ticks(self.settings.gravity_after_ms)
        percent = self.rules[GravitySettings].speed_percent
        self.gain = round(self.settings.gravity_gain * MILLION) * percent // 100
        """The millionths of a row a second that each tick adds."""

    def process(self, tick: Tick) -> None:
        gained = (tick.number - self.since) * self.gain
        if gained > 0:
            for _, speed in query(Speed):
                usual = MILLION**2 // max(speed.micros_per_row, 1)
                speed.micros_per_row = MILLION**2 // (usual + gained)
