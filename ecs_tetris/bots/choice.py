"""Which bot the user has asked for."""

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
from typing import Self

from ecs_tetris.bots.advised import AdvisedSearch, check_advice, has_judge
from ecs_tetris.bots.adviser import Adviser, BuiltIn
from ecs_tetris.bots.levels import LEVELS, SKILLS, USUAL_LEVEL, Skill, skill_for
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.rivals import Rival, find_rivals
from ecs_tetris.bots.strong.adviser import Strong, search_for
from ecs_tetris.engine import Rules, Stream, UserError, World, suggest
from ecs_tetris.settings.files import plain
from ecs_tetris.settings.preferences import NAME_LENGTH
from ecs_tetris.stacking import PieceSettings
from ecs_tetris.text import visible

_LEVELS = f"a level from {LEVELS[0]} to {LEVELS[-1]}"


@dataclass(frozen=True, slots=True)
class BotChoice:
    """The built-in bot at a level; or, with a `command`, an outside one at that level's pace."""

    level: int = USUAL_LEVEL
    command: tuple[str, ...] = ()
    label: str = ""
    _own: Skill | None = field(default=None, repr=False)

    @classmethod
    def of(cls, rival: Rival) -> Self:
        return cls(rival.level, (), rival.title, rival.skill)

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise UserError(f"there is no bot of level {self.level}; give {_LEVELS}")

    @property
    def name(self) -> str:
        name = self.label or (PurePath(self.command[0]).stem if self.command else "")
        return visible(name)[:NAME_LENGTH] or f"Bot {self.level}"

    @property
    def skill(self) -> Skill:
        return self._own or SKILLS[self.level]

    def check(self, rules: Rules) -> None:
        """Raise UserError if this bot cannot play under those rules."""
        check_advice(rules, outside=bool(self.command))
        if rules.get(PieceSettings) is None:
            raise UserError(
                f'bots only stack falling pieces, and "{rules.mode}" is another kind of game; '
                "choose a mode such as marathon, or leave out the bot"
            )
        if self.command:
            from ecs_tetris.bots.tbp.outside import check_rules

            check_rules(rules, self.name)

    def adviser(self, game: World, seat: int, number: int = 0) -> Adviser:
        """Start the bot's thinking for one game."""
        rules = game.rules
        self.check(rules)
        if not 0 <= seat < game.seats:
            raise UserError(f"there is no seat {seat}; the last is {game.seats - 1}")
        grid = rules.derive(grids)[seat]
        if self.command:
            from ecs_tetris.bots.tbp.outside import Outside
            from ecs_tetris.bots.tbp.process import Process

            return Outside(Process(self.command), rules, grid)
        skill, luck = skill_for(rules, self.skill), Stream(game.seed, f"bot.{seat}.{number}")
        if has_judge(rules):
            advised = partial(AdvisedSearch, rules, grid, seat, self.level, skill.holds)
            return BuiltIn(advised, skill, luck, number)
        if skill.strong:
            return Strong(rules, grid, skill, luck, number)
        return BuiltIn(partial(search_for, rules, grid, skill), skill, luck, number)


def choose_bot(
    bot: str | int | None,
    command: str | None = None,
    commands: Mapping[str, Sequence[str]] | None = None,
) -> BotChoice | None:
    """Choose a bot by a level, a name in `commands`, a rival's name or a command line, if any."""
    if command is not None:
        return BotChoice(command=_split(command))
    if bot is None:
        return None
    name, commands = str(bot).strip(), commands or {}
    if name in map(str, LEVELS):
        return BotChoice(int(name))
    if name in commands:
        return BotChoice(command=tuple(commands[name]), label=name)
    rivals, faults = find_rivals()
    for rival in rivals:
        if plain(name) == rival.name:
            if rival.problems:
                raise UserError("\n".join(map(str, rival.problems)))
            return BotChoice.of(rival)
    nearest = suggest(name, [*commands, *(rival.name for rival in rivals)])
    unknown = (
        f'unknown bot "{name}"; give {_LEVELS}, a rival, '
        f"or a name in your config's [bots.commands] ({nearest})"
    )
    raise UserError("\n".join([unknown, *faults[:10]]))


def _split(command: str) -> tuple[str, ...]:
    """Words as a shell would split them, with nothing expanded."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""
    try:
        if found := tuple(words):
            return found
    except ValueError as error:
        raise UserError(f"cannot read the bot's command: {error}; check its quotes") from None
    raise UserError('the bot\'s command is empty; give a program, as in "ecs-tetris tbp"')
