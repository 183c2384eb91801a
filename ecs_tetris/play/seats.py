"""Who plays a game on one board: a person or a bot, with a partner if it has two seats."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from components import KeyChanged, Position
from ecs_tetris.config import Config, vary_rules
from ecs_tetris.engine import Rules, World
from ecs_tetris.play.board import Hint
from ecs_tetris.play.keys import InputMapper, Key, Legend, actions_of
from ecs_tetris.stacking import HandlingSettings, PlayfieldSettings

if TYPE_CHECKING:
    from ecs_tetris.bots import Bot, BotChoice
    from ecs_tetris.formats import fumen


@dataclass(frozen=True)
class Start:
    """This says how a game on one board starts, and starts again."""

    seed: int | None = None
    position: Position = field(default_factory=Position)
    bot: "BotChoice | None" = None
    """This bot takes the first seat."""
    partner: "BotChoice | Literal['human'] | None" = None
    """The partner takes the second seat, where there is one."""
    pages: "Sequence[fumen.Page]" = ()
    """These are the pages of the fumen that the position comes from."""


def seat_count(rules: Rules) -> int:
    playfield = rules.get(PlayfieldSettings)
    return playfield.seats if playfield else 1


class Seats:
    """The people keep their seats, and the keys that they hold, from one game to the next."""

    def __init__(self, game: World, start: Start) -> None:
        self.count = game.seats
        players = [start.bot or "human", start.partner or "human"][: self.count]
        self._choices = {seat: who for seat, who in enumerate(players) if not isinstance(who, str)}
        people = [seat for seat in range(len(players)) if seat not in self._choices]
        self.sharing = len(people) > 1
        self.mappers = [
            InputMapper(game.rules, {}, {}, seat=seat, pads={seat} if self.sharing else None)
            for seat in people
        ]
        self.bots: list[Bot] = []
        self._handling: dict[int, object] = {}

    def join(self, game: World, config: Config) -> None:
        """Take the seats of a new game, or of one that is continued."""
        self.leave()
        self._handling = {}
        for mapper in self.mappers:
            mapper.wait()
            mapper.actions = {action.name: action for action in actions_of(game.rules)}
            # A game that has begun may have had any handling since.
            if not game.tick:
                self._handling[mapper.seat] = game.rules.get(HandlingSettings)
        self.follow(game, config)
        if self._choices:
            from ecs_tetris.bots import make_bot

            for seat, choice in self._choices.items():
                self.bots.append(make_bot(choice, game, seat, number=seat))

    def follow(self, game: World, config: Config) -> None:
        """Take the config's keys, and put any change of handling in the game's log."""
        preferences = config.preferences
        for mapper in self.mappers:
            rules, sharer = config.rules, preferences.sharers[mapper.seat]
            mapper.keys = sharer.keys if self.sharing else preferences.keys
            mapper.buttons = preferences.pad
            if self.sharing and sharer.handling:
                rules = vary_rules(rules, {HandlingSettings.table: dict(sharer.handling)})
            handling = rules.get(HandlingSettings)
            if handling and handling != self._handling.get(mapper.seat):
                self._handling[mapper.seat] = handling
                game.send(handling.command(mapper.seat))

    def take(self, key: Key, now: float) -> list[KeyChanged] | None:
        """Return the commands for a key, or None if it is nobody's key."""
        taken = (mapper.take(key, now) for mapper in self.mappers)
        return next((commands for commands in taken if commands is not None), None)

    def start(self, now: float) -> list[KeyChanged]:
        return [command for mapper in self.mappers for command in mapper.start(now)]

    def release(self) -> list[KeyChanged]:
        return [command for mapper in self.mappers for command in mapper.release()]

    def stop(self) -> list[KeyChanged]:
        return [command for mapper in self.mappers for command in mapper.stop()]

    def legend(self, on_pad: bool) -> Legend:
        """Two who share always see their keys, since either may be the one without a pad."""
        if not self.sharing:
            return self.mappers[0].legend(on_pad) if self.mappers else {}
        left, right = (mapper.legend() for mapper in self.mappers)
        unbound = Hint("-", "")
        return {
            name: Hint(left.get(name, unbound).keys, hint.label, right.get(name, unbound).keys)
            for name, hint in (left | right).items()
        }

    def leave(self) -> None:
        while self.bots:
            self.bots.pop().close()
