"""Finds what is legal in a mod but will not do what was meant. `mods check` reports it.

None of this stops a mod from loading, since mods of the first release could have it and still play.
"""

from collections.abc import Iterator
from difflib import get_close_matches

from components import GameEnded
from ecs_tetris.engine import Mod, Rules
from ecs_tetris.engine.schedule import Scheduled
from ecs_tetris.engine.system import System
from ecs_tetris.engine.traits import emits_of, name_of
from ecs_tetris.mods.vetting import source_line


def mistakes(mod: Mod, rules: Rules) -> Iterator[str]:
    """Yield each mistake with its file, its line and the remedy."""
    sent = {GameEnded, *rules.commands.values()}
    sent.update(*(emits_of(place.system) for place in rules.schedule))
    for place in rules.schedule:
        if place.mod.name == mod.name:
            found = (*_of_order(place, rules), *_of_events(place, rules, sent))
            yield from (f"{source_line(place.system)}: {mistake}" for mistake in found)


def _of_order(place: Scheduled, rules: Rules) -> Iterator[str]:
    if getattr(place.system, "priority", 0):
        yield "priority does nothing here; order it with phase, before and after"
    running = [other.name for other in rules.schedule if other is not place]
    switched_off = {*rules.off, *(name for mod in rules.mods for name in mod.off)}
    for name in (*place.before, *place.after):
        # Any other unknown name may be a system of a mod that is not loaded.
        nearest = get_close_matches(name.lower(), running, n=1, cutoff=0.8)
        if name not in running and name not in switched_off and nearest:
            yield f'there is no system "{name}" to order it by; did you mean "{nearest[0]}"?'


def _of_events(place: Scheduled, rules: Rules, sent: set[type]) -> Iterator[str]:
    system = place.system
    if not issubclass(system, System):
        return
    if system.reactive and not (system.reads or system.amends):
        yield "it is reactive but reads nothing, so it never runs; give it reads"
    if bool(system.amends) != (system.amend is not System.amend):
        yield "amends and the method amend(self, tick, event) go together; add the other"
    if system.amends and place.mod in rules.looks:
        yield "a look-only mod cannot amend events; take look_only=True away"
    for kind in (*system.reads, *system.amends):
        if kind not in sent and kind.__module__ == system.__module__:
            yield f"it waits for {kind.__name__}, which no system emits; emit it, or drop it"
    replaced = (old for mod in rules.mods for old in mod.systems if system.replaces == name_of(old))
    dropped = {kind for old in replaced if old is not system for kind in emits_of(old)} - sent
    for other in rules.schedule:
        for kind in dropped.intersection(getattr(other.system, "reads", ())):
            yield (
                f'"{other.name}" reads {kind.__name__}, which nothing emits now that '
                f'"{system.replaces}" is replaced; emit it, or switch "{other.name}" off'
            )
