"""`ecs-tetris mods check`: sees that a mod does the same whenever it is given the same input."""

import argparse
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from multiprocessing import get_context

from ecs_tetris.cli import options
from ecs_tetris.cli.mods_trial import Change, Trial, play
from ecs_tetris.config import (
    DEFAULT_MODE,
    Catalogue,
    Modes,
    Request,
    load,
    record_rules,
    restore_rules,
)
from ecs_tetris.engine import STOCK_GAME, Action, Mod, ModError, Rules, UserError

Run = Callable[[Trial], list[Change]]


@dataclass(frozen=True)
class Comparison:
    claim: str
    remedy: str
    other: Run
    """The run that should equal a plain one."""
    other_rules: Rules
    results_only: bool = False


def check(args: argparse.Namespace) -> int:
    if args.ticks < 1:
        raise UserError("--ticks must be at least 1")
    catalogue = Catalogue([*args.mod, args.name])
    source = catalogue.find(args.name)
    try:
        mod = source.load()
        request = replace(
            options.request_from(args),
            mode=args.mode or _mode_for(mod, catalogue),
            mods=(*args.mod, args.name),
            file=args.config or options.NO_CONFIG,
        )
        rules = options.load_and_warn(request).rules
        trial = Trial(args.seed, args.ticks, tuple(rules.declared(Action)))
        print(f'Playing mod "{mod.name}" in {rules.mode} for {trial.ticks} ticks of random input')
        return _compare_all(rules, trial, _comparisons(request, rules, mod))
    except ModError as error:
        print(f"FAULT  {error}")
        return 1


def _mode_for(mod: Mod, catalogue: Catalogue) -> str:
    """One that was made for it, or else any of its game."""
    modes, _ = Modes(catalogue).all()
    own = [mode.name for mode in modes if mod.name in mode.header.mods]
    if mod.game in (None, STOCK_GAME):
        return own[0] if own else DEFAULT_MODE
    for name in (*own, *(mode.name for mode in modes if mode.header.game == mod.game)):
        return name
    raise UserError(f'no mode has game = "{mod.game}"; write one, and give it as --mode')


def _comparisons(request: Request, rules: Rules, mod: Mod) -> Iterator[Comparison]:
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
        partial(_play_elsewhere, request),
        rules,
    )
    if mod.look_only:
        without = restore_rules(record_rules(rules), request.mods)
        yield Comparison(
            "the same results without it, as it is look-only",
            "Take look_only=True away, or leave the rules and the random streams alone.",
            partial(play, without),
            without,
            results_only=True,
        )


def _compare_all(rules: Rules, trial: Trial, comparisons: Iterator[Comparison]) -> int:
    plain_runs: dict[Trial, list[Change]] = {}
    for comparison in comparisons:
        rough = replace(trial, results_only=comparison.results_only)
        if rough not in plain_runs:
            plain_runs[rough] = play(rules, rough)
        differ = partial(_first_difference, rules, comparison.other_rules)
        if fault := differ(plain_runs[rough], comparison.other(rough)):
            close = replace(rough, by_system=True)
            found = differ(play(rules, close), comparison.other(close))
            print(f"FAULT  not {comparison.claim}: {found or fault}\n{comparison.remedy}")
            return 1
        print(f"ok     {comparison.claim}")
    return 0


def _first_difference(
    rules: Rules, other_rules: Rules, ours: list[Change], theirs: list[Change]
) -> str | None:
    order = [place.name for place in rules.schedule]
    others = [order.index(place.name) for place in other_rules.schedule]
    theirs = [c._replace(place=others[c.place]) if c.place >= 0 else c for c in theirs]
    for pair in zip_longest(ours, theirs):
        if pair[0] != pair[1]:
            first = min(filter(None, pair), key=lambda change: change[:3])
            one, two = (c.digests if c and c[:3] == first[:3] else {} for c in pair)
            names = sorted(name for name in one | two if one.get(name) != two.get(name))
            return f"{_moment(first, rules)}, in {', '.join(names)}"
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


def _play_elsewhere(request: Request, trial: Trial) -> list[Change]:
    """In a Python that orders sets of text differently, as a peer's would."""
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "2" if before == "1" else "1"
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(_load_and_play, request, trial).result()
    finally:
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({"PYTHONHASHSEED": before} if before else {})


def _load_and_play(request: Request, trial: Trial) -> list[Change]:
    return play(load(request).rules, trial)
