"""Checks that a mod does the same whenever it is given the same input."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from multiprocessing import get_context

from ecs_tetris.engine import STOCK_GAME, Rules
from ecs_tetris.mods.trial import GAME_TICKS, Change, Trial, play

Run = Callable[[Trial], list[Change]]


@dataclass(frozen=True)
class Comparison:
    claim: str
    remedy: str
    other: Run
    """This run should equal a plain one."""
    other_rules: Rules
    results_only: bool = False


def comparisons(
    rules: Rules, reload: Callable[[], Rules], without_mod: Rules | None
) -> Iterator[Comparison]:
    """Yield the runs that must equal a plain one.

    Another process calls `reload` for the same rules. `without_mod` is given for a look-only mod.
    """
    yield Comparison(
        "the same when played twice",
        "Use tick.random and tick.number, not the random module or a clock, "
        "and keep no state in a module or a class.",
        partial(play, rules),
        rules,
    )
    yield Comparison(
        "the same across a snapshot",
        "Keep state in components, not in a system or a module, "
        "and sort what esper's queries return wherever order matters.",
        lambda trial: play(rules, replace(trial, restored=True)),
        rules,
    )
    yield Comparison(
        "the same when drawn",
        "A system of the render phase must only read components, and write to tick.view.",
        lambda trial: play(rules, replace(trial, drawn=True)),
        rules,
    )
    yield Comparison(
        "the same in another process",
        "Sort a set before going through it, and use neither hash(), id() nor a clock.",
        partial(_play_elsewhere, reload),
        rules,
    )
    if without_mod:
        yield Comparison(
            "the same results without it, as it is look-only",
            "Take look_only=True away, or leave the rules and the random streams alone.",
            partial(play, without_mod),
            without_mod,
            results_only=True,
        )


def find_difference(
    rules: Rules, trial: Trial, comparison: Comparison, plain_runs: dict[Trial, list[Change]]
) -> str | None:
    """Say where the comparison's run first differs from a plain one, which `plain_runs` caches."""
    by_tick = replace(trial, results_only=comparison.results_only)
    if by_tick not in plain_runs:
        plain_runs[by_tick] = play(rules, by_tick)
    differ = partial(_first_difference, rules, comparison.other_rules)
    found = differ(plain_runs[by_tick], comparison.other(by_tick))
    if found is None:
        return None
    # Looking after each system is slow, so go only as far as the difference. One that came by
    # chance may come later this time.
    first, _ = found
    far_enough = min((first.game - 1) * GAME_TICKS + first.tick + 1, trial.ticks)
    for ticks in dict.fromkeys((far_enough, trial.ticks)):
        by_system = replace(by_tick, by_system=True, ticks=ticks)
        if closer := differ(play(rules, by_system), comparison.other(by_system)):
            found = closer
            break
    first, names = found
    return f"{_moment(first, rules)}, in {', '.join(names)}"


def _first_difference(
    rules: Rules, other_rules: Rules, ours: list[Change], theirs: list[Change]
) -> tuple[Change, list[str]] | None:
    """Return the first change that the runs do not share, and the names of what differs in it."""
    order = [place.name for place in rules.schedule]
    others = [order.index(place.name) for place in other_rules.schedule]
    theirs = [c._replace(place=others[c.place]) if c.place >= 0 else c for c in theirs]
    for pair in zip_longest(ours, theirs):
        if pair[0] != pair[1]:
            first = min(filter(None, pair), key=lambda change: change[:3])
            one, two = (c.digests if c and c[:3] == first[:3] else {} for c in pair)
            names = sorted(name for name in one | two if one.get(name) != two.get(name))
            return first, names
    return None


def _moment(change: Change, rules: Rules) -> str:
    when = f"on tick {change.tick} of game {change.game}"
    if change.place >= 0:
        place = rules.schedule[change.place]
        return f'system "{place.name}" of mod "{place.mod.name}" first differs {when}'
    if change.tick:
        return f"it first differs {when}"
    starters = [p for p in rules.schedule if "start" in vars(p.system) and p.mod.name != STOCK_GAME]
    names = " or ".join(f'"{place.name}"' for place in starters)
    return f"the start of system {names} first differs {when}"


def _play_elsewhere(reload: Callable[[], Rules], trial: Trial) -> list[Change]:
    """Play in a Python that orders sets of text differently, as a peer's would."""
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "2" if before == "1" else "1"
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(_load_and_play, reload, trial).result()
    finally:
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({"PYTHONHASHSEED": before} if before else {})


def _load_and_play(reload: Callable[[], Rules], trial: Trial) -> list[Change]:
    return play(reload(), trial)
