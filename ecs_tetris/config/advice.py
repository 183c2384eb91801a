"""Notices about settings that are valid, but will not do what was surely meant."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from ecs_tetris.engine import STOCK_GAME, Action, Goal, Mod, Phase, Rules, Stat, assets, suggest
from ecs_tetris.mods import Catalogue
from ecs_tetris.settings.keys import APP_ACTIONS
from ecs_tetris.settings.preferences import Bindings
from ecs_tetris.settings.values import declared, show

_MAKE_FIGURES = ("Stat", "Goal", "Figure", "Label")


def key_notices(rules: Rules, keys: Bindings) -> Iterator[str]:
    own = [a for a in rules.declared(Action).values() if not a.setting or rules.value(a.setting)]
    actions: Sequence[Action] = (*own, *APP_ACTIONS)
    for action in actions:
        if action.keys and not keys[action.name] and (action in own or action.name == "pause"):
            yield f'no key is bound to "{action.name}"; bind one in keys.{action.name}'
    for first, second in combinations(actions, 2):
        if shared := sorted(set(keys[first.name]) & set(keys[second.name])):
            yield f'{shared[0]} is the key of both "{first.name}" and "{second.name}"; change one'


def idle_setting_notices(rules: Rules, origins: Mapping[str, str]) -> Iterator[str]:
    """Report values of the user that do nothing until another setting is changed too."""
    for key, origin in origins.items():
        table, _, name = key.rpartition(".")
        if table not in rules.tables or origin.startswith(str(assets())):
            continue
        setting = declared(type(rules.tables[table]))[name]
        if rules.value(key) != setting.default:
            for other, wanted in setting.needs.items():
                if wanted is True and not rules.value(other):
                    yield f'{origin}: "{key}" does nothing until {other} is set'
                elif wanted is not True and rules.value(other) != wanted:
                    yield f'{origin}: "{key}" does nothing without {other} = {show(wanted)}'


def hud_notices(
    rules: Rules, origins: Mapping[str, str], catalogue: Catalogue, match: bool
) -> Iterator[str]:
    """Report the ids in `[look.hud]` that name no figure or goal."""
    if rules.mods[0].name != STOCK_GAME:
        return
    for key in ("look.hud.figures", "look.hud.lead", "look.hud.remaining"):
        if key not in origins or origins[key].startswith(str(assets())):
            continue
        value, of_figures = rules.value(key), key != "look.hud.remaining"
        known = {"", *rules.declared(Goal)}
        if of_figures:
            known.update(declared(type(rules.tables["look.hud"]))["figures"].default)
            known.update(rules.declared(Stat))
        for name in dict.fromkeys([value] if isinstance(value, str) else value):
            if name in known:
                continue
            drawn = _ids_by_mod(catalogue)
            if any(name in ids for ids in drawn.values()):
                continue  # A config file serves every mode, so any mod's id will do.
            own = (each for mod in rules.mods if of_figures for each in drawn.get(mod.name, ()))
            remedy = suggest(name, {*known, *own} - {""})
            # A match or a mod may make up ids as it draws, so there only a near miss is told.
            if remedy.endswith("?") or not (of_figures and (match or _mods_draw(rules))):
                yield f'{origins[key]}: unknown id "{name}" in "{key}"; {remedy}'


def _ids_by_mod(catalogue: Catalogue) -> dict[str, set[str]]:
    """Return the ids that each mod's source spells out."""
    return {
        source.name: {name for kind, name in source.names if kind in _MAKE_FIGURES}
        for source in catalogue.sources()
    }


def _mods_draw(rules: Rules) -> bool:
    return any(each.phase is Phase.RENDER and each.mod != rules.mods[0] for each in rules.schedule)


def clash_notices(mods: Sequence[Mod]) -> list[str]:
    """Tell of two mods that give one setting different values, unless one builds on the other."""
    return [
        f'mods "{first.name}" and "{later.name}" both set {key}; '
        f"the later one's {show(later.sets[key])} is used"
        for first, later in combinations(mods, 2)
        for key in first.sets
        if later.sets.get(key, first.sets[key]) != first.sets[key]
        and first.name not in (*later.needs, later.game)
    ]
