"""What render systems and look-only mods get in place of the real tick."""

from collections.abc import Iterable

from components import MessageSent
from ecs_tetris.engine.messages import Contacts, Message, Recipients
from ecs_tetris.engine.mod import Action, Mod
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.tick import Routes, Tick
from ecs_tetris.engine.traits import Phase, emits_of


class LookTick(Tick):
    """A tick through which no rule can be reached.

    Its random streams are its own, it cannot end the game or send a message, and an event that a
    rule reads or sends goes only to other looks.
    """

    __slots__ = ("_look_routes", "_real", "_rule_events")

    def __init__(self, real: Tick, rules: Rules) -> None:
        super().__init__(real._seed, real.position, real._routes)
        self._real = real
        self._look_routes: Routes = {}
        self._rule_events = rules.derive(_rule_events)
        self._recorders = real._recorders

    def subscribe(self, inbox: list[object], kinds: Iterable[type]) -> None:
        """Note that an inbox is a look's."""
        for kind in kinds:
            self._look_routes.setdefault(kind, []).append(inbox)

    def unsubscribe(self, inbox: list[object]) -> None:
        for route in self._look_routes.values():
            route[:] = [other for other in route if other is not inbox]

    def deliver(self, command: object) -> None:
        """Give a command to the looks alone."""
        for inbox in self._look_routes.get(type(command), ()):
            inbox.append(command)

    def follow(self) -> "LookTick":
        """Take the time from the real tick, and return this one."""
        real = self._real
        self.number, self.micros, self.over = real.number, real.micros, real.over
        self._seed, self.position = real._seed, real.position
        return self

    def _known(self) -> Contacts:
        known = self._real._contacts or Contacts()
        return Contacts(dict(known.opponents), known.target)

    def send(self, message: Message, to: Recipients = "target") -> bool:
        """Send nothing: only a rule can reach another board."""
        return False

    def emit(self, event: object) -> bool:
        self._routes = self._look_routes if type(event) in self._rule_events else self._real._routes
        return super().emit(event)

    def end(self, reason: str) -> None:
        """Do nothing: only a rule can end a game."""


def _rule_events(rules: Rules) -> frozenset[type]:
    kinds: set[type] = {MessageSent}
    for place in rules.schedule:
        if place.phase is not Phase.RENDER and place.mod not in rules.looks:
            kinds.update(getattr(place.system, "reads", ()), emits_of(place.system))
    return frozenset(kinds)


def look_inputs(rules: Rules) -> frozenset[str | type]:
    """Return the actions and commands that only look-only mods declare. No log holds them."""

    def inputs(mods: Iterable[Mod]) -> set[str | type]:
        mods = list(mods)
        actions = (item.name for mod in mods for item in mod.declares if isinstance(item, Action))
        return {*actions, *(kind for mod in mods for kind in mod.commands)}

    return frozenset(inputs(rules.looks) - inputs(set(rules.mods) - set(rules.looks)))
