"""Notices about settings that are valid, but will not do what was surely meant."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from ecs_tetris.engine import Action, Mod, Rules, assets
from ecs_tetris.settings.keys import APP_ACTIONS
from ecs_tetris.settings.preferences import Bindings
from ecs_tetris.settings.values import declared, show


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


def rival_value_notices(mods: Sequence[Mod]) -> list[str]:
    """Tell of two mods that give one setting different values, unless one builds on the other."""
    return [
        f'mods "{first.name}" and "{later.name}" both set {key}; '
        f"the later one's {show(later.sets[key])} is used"
        for first, later in combinations(mods, 2)
        for key in first.sets
        if later.sets.get(key, first.sets[key]) != first.sets[key]
        and first.name not in (*later.needs, later.game)
    ]
