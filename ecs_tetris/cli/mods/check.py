"""`ecs-tetris mods check`: sees that a mod does the same whenever it is given the same input."""

import argparse
from contextlib import closing
from dataclasses import replace
from functools import partial

from ecs_tetris.bots import BotChoice
from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.output import warn
from ecs_tetris.config import (
    DEFAULT_MODE,
    Config,
    Modes,
    Request,
    load,
    record_rules,
    restore_rules,
)
from ecs_tetris.engine import STOCK_GAME, Action, Mod, ModError, Rules, UserError
from ecs_tetris.mods import Catalogue
from ecs_tetris.mods.check import comparisons, find_difference
from ecs_tetris.mods.lint import mistakes
from ecs_tetris.mods.trial import Change, Trial
from ecs_tetris.stacking import PlayfieldSettings, Targeting
from ecs_tetris.versus import Controller, Room, plan_from

STRIDE = 30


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
        config = load(request)
        rules = config.rules
        own = [each for each in config.problems if each.where.startswith(str(source.path))]
        warn(*(each for each in config.problems if each not in own), *config.notices)
        if found := [*own, *mistakes(mod, rules)]:
            print("\n".join(f'FAULT  mod "{mod.name}": {mistake}' for mistake in found))
            return 1
        trial = Trial(args.seed, args.ticks, tuple(rules.declared(Action)))
        print(f'Playing mod "{mod.name}" in {rules.mode} for {trial.ticks} ticks of random input')
        without_mod = restore_rules(record_rules(rules), request.mods) if mod.look_only else None
        plain_runs: dict[Trial, list[Change]] = {}
        for comparison in comparisons(rules, partial(_rules_of, request), without_mod):
            if fault := find_difference(rules, trial, comparison, plain_runs):
                print(f"FAULT  not {comparison.claim}: {fault}\n{comparison.remedy}")
                return 1
            print(f"ok     {comparison.claim}")
        if _plays_a_match(mod, config, args.seed, args.ticks):
            print("ok     a match between bots")
    except ModError as error:
        print(f"FAULT  {error}")
        return 1
    return 0


def _plays_a_match(mod: Mod, config: Config, seed: int, ticks: int) -> bool:
    """Let bots reach what random keys seldom do: clears, attacks, targeting and the mod's advice.

    Return False if bots cannot play these rules against each other.
    """
    if config.rules.get(PlayfieldSettings) is None:
        return False
    targeting = [item.name for item in mod.declares if isinstance(item, Targeting)]
    for rule in targeting or [config.preferences.match.targets]:
        settings = {**config.request.settings, "match.targets": rule}
        try:
            plan = plan_from(load(replace(config.request, settings=settings)), seed=seed)
            with closing(Room(plan)) as room:
                # A targeting rule is asked only when there is a choice.
                for level in (10, 9, 8) if targeting else (10, 9):
                    room.add(f"Bot {level}", Controller(BotChoice(level)))
                room.set_ready(True)
                for _ in range(ticks // STRIDE + 1):
                    room.advance(STRIDE)
        except ModError:
            raise
        except UserError:
            return False
    return True


def _rules_of(request: Request) -> Rules:
    return load(request).rules


def _mode_for(mod: Mod, catalogue: Catalogue) -> str:
    """Choose a mode that was made for the mod, or else any mode of its game."""
    modes, _ = Modes(catalogue).all()
    own = [mode.name for mode in modes if mod.name in mode.header.mods]
    if mod.game in (None, STOCK_GAME):
        return own[0] if own else DEFAULT_MODE
    if suited := own or [mode.name for mode in modes if mode.header.game == mod.game]:
        return suited[0]
    raise UserError(f'no mode has game = "{mod.game}"; write one, and give it as --mode')
