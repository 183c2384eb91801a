"""The bots that a menu offers, and those that were last chosen."""

from ecs_tetris.app.ui.services import Services
from ecs_tetris.bots import LEVELS, BotChoice

_FIRST_OPPONENT = BotChoice(3)


def offered_bots(app: Services) -> list[BotChoice]:
    """Return the built-in bot at each level, and then the user's outside bots."""
    commands = app.preferences.bots.commands
    outside = (BotChoice(command=command, label=name) for name, command in commands.items())
    return [*map(BotChoice, LEVELS), *outside]


def bot_id(bot: BotChoice) -> str:
    """Return the name under which a choice of this bot is remembered."""
    return bot.label or str(bot.level)


def remembered_bot(app: Services, id: str) -> BotChoice | None:
    return next((bot for bot in offered_bots(app) if bot_id(bot) == id), None)


def usual_opponents(app: Services) -> list[BotChoice]:
    """Return the bots that were last set up for a match, or else one gentle bot."""
    bots = (remembered_bot(app, id) for id in app.choices.opponents)
    return [bot for bot in bots if bot] or [_FIRST_OPPONENT]
