"""Which bot the user has asked for."""

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from ecs_tetris.bots.advised import AdvisedSearch, check_advice, has_judge
from ecs_tetris.bots.adviser import Adviser, BuiltIn
from ecs_tetris.bots.grid import grids
from ecs_tetris.bots.levels import LEVELS, skill_for
from ecs_tetris.bots.search import Search
from ecs_tetris.engine import Rules, Stream, UserError, World, suggest
from ecs_tetris.settings.preferences import NAME_LENGTH
from ecs_tetris.stacking import PieceSettings

_LEVELS = f"a level from {LEVELS[0]} to {LEVELS[-1]}"


@dataclass(frozen=True, slots=True)
class BotChoice:
    """The built-in bot at a level; or, with a `command`, an outside one at that level's pace."""

    level: int = LEVELS[-1]
    command: tuple[str, ...] = ()
    label: str = ""

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise UserError(f"there is no bot of level {self.level}; give {_LEVELS}")

    @property
    def name(self) -> str:
        name = self.label or (PurePath(self.command[0]).stem if self.command else "")
        return "".join(filter(str.isprintable, name))[:NAME_LENGTH] or f"Bot {self.level}"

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
        skill, luck = skill_for(rules, self.level), Stream(game.seed, f"bot.{seat}.{number}")
        if has_judge(rules):
            advised = partial(AdvisedSearch, rules, grid, seat, self.level, skill.holds)
            return BuiltIn(advised, skill.slips, luck, number)
        search = partial(Search, grid, skill.style, skill.depth, skill.breadth, skill.holds)
        return BuiltIn(search, skill.slips, luck, number)


def choose_bot(
    bot: str | int | None,
    command: str | None = None,
    commands: Mapping[str, Sequence[str]] | None = None,
) -> BotChoice | None:
    """Choose a bot by a level, a name in `commands` or a command line. With none, return None."""
    if command is not None:
        return BotChoice(command=_split(command))
    if bot is None:
        return None
    name, commands = str(bot).strip(), commands or {}
    if name in map(str, LEVELS):
        return BotChoice(int(name))
    if name in commands:
        return BotChoice(command=tuple(commands[name]), label=name)
    listed = f" ({suggest(name, commands)})" if commands else ""
    raise UserError(
        f'unknown bot "{name}"; give {_LEVELS}, or a name in your config\'s [bots.commands]{listed}'
    )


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
