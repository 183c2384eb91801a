"""The people at this machine: whose keys, pad, name and handling each seat has."""

from collections.abc import Container
from dataclasses import dataclass

from msgspec.structs import asdict

from ecs_tetris.config import Config
from ecs_tetris.play.keys import spell
from ecs_tetris.play.session import Environment
from ecs_tetris.settings.preferences import Bindings
from ecs_tetris.stacking import HandlingSettings
from ecs_tetris.versus import MatchPlan, Member, Room
from ecs_tetris.versus.plan import own_handling


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    name_setting: str
    """A new name is saved in this setting, or nowhere if it is empty."""
    keys: Bindings
    pads: Container[int] | None
    """These are the numbers of their pads. None gives them every pad."""
    handling: HandlingSettings
    devices: str
    """This describes their keys and pad. It is empty if they have nothing to play with."""
    easy_setting: str = ""
    """Their choice of the Easy handicap is saved in this setting, or nowhere if it is empty."""
    easy: bool = False


def people(env: Environment, config: Config, plan: MatchPlan, count: int) -> list[Person]:
    """Share out the devices. One person has them all, two share the keys, and more need pads."""
    preferences, usual = config.preferences, asdict(config.rules[HandlingSettings])
    if count == 1:
        handling = own_handling(plan.rules, usual, plan.locked)
        return [Person(env.player_name(), "player.name", preferences.keys, None, handling, "keys")]
    order = [*range(2, count), 0, 1]
    found = []
    for index in range(count):
        sharer = preferences.sharers[index] if index < 2 else None
        keys, own = (sharer.keys, sharer.handling) if sharer else ({}, {})
        devices = [f"keys {spell(keys['left'], 1)} {spell(keys['right'], 1)}"] if keys else []
        pad = order.index(index)
        devices += [f"pad {pad + 1}"] if pad in env.pads else []
        name = (sharer and sharer.name) or (not index and preferences.player.name)
        found.append(
            Person(
                name or f"Player {index + 1}",
                f"player{index + 1}.name" if sharer else "",
                keys,
                [pad],
                own_handling(plan.rules, {**usual, **own}, plan.locked),
                ", ".join(devices),
                f"player{index + 1}.easy" if sharer else "",
                bool(sharer and sharer.easy),
            )
        )
    return found


def humans(room: Room) -> list[Member]:
    return [member for member in room.members if member.player and not member.player.bot]


def person_of(env: Environment, config: Config, room: Room, member: Member) -> Person | None:
    here = humans(room)
    return people(env, config, room.plan, len(here))[here.index(member)] if member in here else None
