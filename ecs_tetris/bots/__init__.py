"""Players that are programs: the built-in bot, and any that speaks the Tetris Bot Protocol."""

from ecs_tetris.bots.bot import Bot, make_bot
from ecs_tetris.bots.choice import BotChoice, choose_bot
from ecs_tetris.bots.hint import Hint, Hinter
from ecs_tetris.bots.levels import LEVELS

__all__ = ["LEVELS", "Bot", "BotChoice", "Hint", "Hinter", "choose_bot", "make_bot"]
