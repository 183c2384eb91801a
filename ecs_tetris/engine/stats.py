"""A statistic: one declaration that feeds the figures, the results and the score tables."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from components import Figure, Label, View
from ecs_tetris.engine.errors import ModError, locate
from ecs_tetris.engine.tick import Tick


@dataclass(frozen=True)
class Stat:
    """A whole number that `measure` reads from the world. A mode can be ranked by its name."""

    name: str
    label: str
    measure: Callable[[Tick], int]
    text: Callable[[int], str] = "{:,}".format
    best: Literal["high", "low"] = "high"
    _: KW_ONLY
    hud: bool = True
    """It is shown beside the board during play, and not only afterwards."""

    def read(self, tick: Tick) -> "Reading":
        failed = f'Stat "{self.name}" failed on tick {tick.number}'
        try:
            value = self.measure(tick)
            if isinstance(value, int):
                return Reading(int(value), self.label, str(self.text(value)), self.best)
        except Exception as error:
            raise ModError(f"{failed}: {locate(error)}") from None
        code = getattr(self.measure, "__code__", None)
        where = f"{code.co_filename}:{code.co_firstlineno}: " if code else ""
        raise ModError(
            f"{failed}: {where}it must measure a whole number, not {value!r:.40}; "
            "count in smaller parts, and let its text show the fraction"
        )


@dataclass(frozen=True, slots=True)
class Reading:
    """A statistic at one moment, with all that it takes to show and rank it without its mod."""

    value: int
    label: str
    text: str
    best: Literal["high", "low"] = "high"

    @property
    def merit(self) -> int:
        """Of two readings, the better one has the lower merit."""
        return self.value if self.best == "low" else -self.value


StatReader = Callable[[Stat], Reading | None]


def draw_stats(view: View, stats: Mapping[str, Stat], read: StatReader) -> None:
    """Add the statistics to the figures, and to the results if the game has drawn any."""
    for stat in stats.values():
        if (stat.hud or view.results) and (reading := read(stat)):
            figure = Figure(Label(stat.label, stat.name), reading.text)
            if stat.hud:
                side = view.figures[0].side if view.figures else figure.side
                view.figures.append(figure._replace(side=side))
            if view.results:
                view.results.append(figure)
