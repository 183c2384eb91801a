"""Checks the rules that a host has sent against what this machine can play."""

from dataclasses import replace

from msgspec.structs import asdict

from ecs_tetris.config import Config, restore_rules
from ecs_tetris.engine import UserError
from ecs_tetris.mods import Catalogue, code_of
from ecs_tetris.stacking import HandlingSettings
from ecs_tetris.versus.boards import Controller
from ecs_tetris.versus.messages import Welcome
from ecs_tetris.versus.plan import MatchPlan, check_playable, own_handling
from ecs_tetris.versus.reasons import Refusal, Why, one_line


def accept(welcome: Welcome, config: Config, player: Controller) -> tuple[MatchPlan, Controller]:
    """Return the host's plan, and the player with the handling that it allows. Raises UserError."""
    try:
        rules = restore_rules(welcome.rules, config.request.mods, looks=config.rules)
    except UserError as error:
        raise Refusal(Why.UNPLAYABLE(error=str(error))) from None
    theirs, catalogue = {mod.name for mod in rules.mods}, Catalogue(config.request.mods)
    for mod in map(catalogue.load, config.request.mods):
        if not mod.look_only and mod.name not in theirs:
            raise Refusal(Why.EXTRA_MOD(mod=mod.name))
    for mod in rules.without_looks().mods:
        ours, hosts = code_of(mod), welcome.code.get(mod.name)
        if ours and hosts and not ours.matches(hosts):
            raise Refusal(Why.OTHER_CODE(mod=mod.name, source=welcome.rules.source_of(mod.name)))
    check_playable(rules)
    if player.bot:
        player.bot.check(rules)
    handling = own_handling(rules, asdict(config.rules[HandlingSettings]), welcome.locked)
    plan = MatchPlan(rules, title=one_line(welcome.title), locked=welcome.locked)
    return plan, replace(player, handling=handling, locked=bool(welcome.locked))
