"""Works out medals from a person's best results. None is stored, so old results earn them too."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ecs_tetris.app.screens.modes import are_shipped, has_only_shipped_mods, variant_label
from ecs_tetris.app.ui.scene import Medal
from ecs_tetris.config import Config, LoadedMode, Modes, Request, load
from ecs_tetris.config.medals import MEDALS, Thresholds
from ecs_tetris.config.variants import variants_of
from ecs_tetris.engine import TICKS_PER_SECOND, Stat, UserError, assets, clock, counted
from ecs_tetris.mods import ModChoice
from ecs_tetris.settings.files import Document, plain
from ecs_tetris.settings.paths import config_file
from ecs_tetris.storage import Result, ScoreTable, table_for

_STOCK_RANKINGS = ("time", "score", "lines")


@dataclass(frozen=True)
class Ladder:
    """A ladder is the medals of one variant of a mode, with the table whose results earn them."""

    thresholds: Thresholds
    ranking: str
    table: ScoreTable | None = None
    stat: Stat | None = None

    def rank_of(self, result: Result | None) -> int:
        """Return the highest medal that a result earns, from 1, or 0 for none."""
        if not (result and result.merit and self.has(result.table)):
            return 0
        return max((rank for rank in self.thresholds if self._short(result, rank) <= 0), default=0)

    def has(self, table: ScoreTable) -> bool:
        own = self.table
        return own is not None and (own.rules, own.ranking) == (table.rules, table.ranking)

    def next_after(self, rank: int) -> int:
        return min((each for each in self.thresholds if each > rank), default=0)

    def nearness(self, best: Result) -> float:
        """Return how near a result is to the next medal, from 0 to 1."""
        wanted = self.thresholds.get(self.next_after(self.rank_of(best))) or 0
        low, high = sorted((self.value_of(best), wanted))
        return max(low, 0) / high if high > 0 else 0

    def medal(self, best: Result | None) -> Medal:
        """Return the medal of a result, with what the next one takes."""
        rank = self.rank_of(best)
        label = name_of(rank) or "No medal yet"
        if not (following := self.next_after(rank)):
            return Medal(rank, label, "The highest medal")
        if self.thresholds[following] is None:
            return Medal(rank, label, f"Finish a game for {name_of(following)}")
        if self.ranking not in _STOCK_RANKINGS:
            # A mod's statistic has no singular, and may be no count at all.
            what = self.stat.label if self.stat else self.ranking.replace("_", " ").capitalize()
            return Medal(rank, label, f"{what}: {self._text(following)} for {name_of(following)}")
        if not (best and best.merit):
            return Medal(rank, label, f"{name_of(following)} at {self._text(following)}")
        short = self._short(best, following)
        gap = f"{short / TICKS_PER_SECOND:.2f} s" if self.ranking == "time" else f"{short:,}"
        return Medal(rank, label, f"{gap} to {name_of(following)}")

    def steps(self, best: Result | None) -> tuple[Medal, ...]:
        """Return every medal with its threshold."""
        won = self.rank_of(best)
        return tuple(
            Medal(rank, name_of(rank), self._text(rank), won=rank <= won)
            for rank in self.thresholds
        )

    def value_of(self, result: Result) -> int:
        if stat := result.ranked_stat:
            return stat.value
        return result.ticks if self.ranking == "time" else result.ranked_by or 0

    def _short(self, result: Result, rank: int) -> int:
        """Return by how much a result falls short of a medal."""
        if (wanted := self.thresholds[rank]) is None:
            return 0
        stat = result.ranked_stat
        low_is_best = stat.best == "low" if stat else self.ranking == "time"
        return (self.value_of(result) - wanted) * (1 if low_is_best else -1)

    def _text(self, rank: int) -> str:
        if (wanted := self.thresholds[rank]) is None:
            return "Finish"
        if self.ranking == "time":
            return clock(wanted, 2).rstrip("0").rstrip(".")
        # A mod need not know how to write a value that no game can reach.
        with suppress(Exception):
            if self.stat:
                return self.stat.text(wanted)
        return counted(wanted, "line") if self.ranking == "lines" else f"{wanted:,}"


def name_of(rank: int) -> str:
    return MEDALS[rank - 1].capitalize() if rank else ""


def ladder_for(
    mode: LoadedMode, label: str, mods: tuple[ModChoice, ...], *, played: bool = True
) -> Ladder:
    """Return the ladder of a variant. Finding its table runs the mode's mods, so that is done
    only for one that has been `played`.
    """
    settings = variants_of(mode)[label]
    thresholds = mode.medals.get(label) or ({} if settings else mode.medals.get("", {}))
    ranking = mode.ranking.split(",")[0]
    if played and (config := _under_own_rules(mode, label, mods)):
        stats = (
            stat for name, stat in config.rules.declared(Stat).items() if plain(name) == ranking
        )
        return Ladder(thresholds, ranking, table_for(config), next(stats, None))
    return Ladder(thresholds, ranking)


def worded(ladder: Ladder, mode: LoadedMode, label: str, mods: tuple[ModChoice, ...]) -> Ladder:
    """Return an unplayed ladder fit to be shown: only a mod can write its statistic, as a grade."""
    plain_enough = ladder.table or ladder.ranking in _STOCK_RANKINGS or not ladder.thresholds
    if plain_enough or not has_only_shipped_mods(mode):
        return ladder
    return ladder_for(mode, label, mods)


def ladder_of(config: Config, table: ScoreTable) -> Ladder | None:
    """Return the ladder that a game of that table climbs, if it is under its mode's own rules."""
    mode = config.mode
    labels = sorted(
        variants_of(mode), key=lambda label: label != variant_label(mode, table.variant)
    )
    ladders = (ladder_for(mode, label, config.request.mods) for label in labels if mode.medals)
    return next((ladder for ladder in ladders if ladder.has(table)), None)


def _under_own_rules(mode: LoadedMode, label: str, mods: tuple[ModChoice, ...]) -> Config | None:
    """Load a mode with none of the player's settings, and with given mods only if it needs them."""
    if mode.path.parent == assets() / "modes" and not mode.day:
        with suppress(UserError):
            config = _as_shipped(mode.path, label)
            if are_shipped(mod.name for mod in config.rules.mods):
                return config
    settings = variants_of(mode)[label]
    # A mode that a mod declares in code has no file.
    choice = mode.path if mode.path.is_file() else mode.name
    for given in dict.fromkeys(((), mods)):
        with suppress(UserError):
            return load(Request(choice, given, settings, document=Document(config_file())))
    return None


@cache
def _as_shipped(mode: Path, label: str) -> Config:
    """No file of the user's has a part in it, so it need not be loaded twice."""
    settings = variants_of(Modes(user=False).load(mode))[label]
    return load(Request(mode, settings=settings, user=False))
