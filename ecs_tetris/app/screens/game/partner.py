"""Asks who takes the second seat at a shared board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ecs_tetris.app.screens.bots import bot_id, offered_bots, remembered_bot
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Choice, Item, step_through
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Config
from ecs_tetris.engine import World
from ecs_tetris.play.keys import actions_of, spell
from ecs_tetris.play.seats import Start

if TYPE_CHECKING:
    from ecs_tetris.storage import Recorder


class ChoosePartner(MenuScreen):
    def __init__(
        self,
        app: Shell,
        config: Config,
        start: Start,
        game: World | None,
        recording: "Recorder | None",
    ) -> None:
        super().__init__(app, config)
        self._start, self._game, self._recording = start, game, recording
        self._bot = remembered_bot(app, app.choices.partner)

    def items(self) -> Sequence[Item]:
        step = step_through([None, *offered_bots(self.app)], self._bot, self._choose)
        who = self._bot.name if self._bot else "a person"
        return [Button("Start", self._begin), Choice("Partner", who, step)]

    def _choose(self, bot: BotChoice | None) -> None:
        self._bot = bot
        self.app.remember(partner=bot_id(bot) if bot else "")

    def page(self) -> Page:
        mode, preferences = self.config.mode, self.config.preferences
        content: tuple[str | Table, ...]
        if not (self._bot or self._start.bot):
            rows = tuple(
                (action.label, *(spell(each.keys[action.name]) for each in preferences.sharers))
                for action in actions_of(self.config.rules)
            )
            keys = Table(rows, ("", "Left player", "Right player"))
            content = keys, "Pad 1 plays on the left, and pad 2 on the right."
        else:
            content = ("You play with your usual keys or any pad. A game with a bot is unranked.",)
        return Page(mode.title, content=content, subtitle=mode.header.description)

    def close(self) -> None:
        if self._recording:
            self._recording.close()
        if self._game:
            self._game.close()

    def _begin(self) -> None:
        if self._bot:
            self._bot.check(self.config.rules)
        start = replace(self._start, partner=self._bot or "human")
        screen = self.app.open(routes.Play(self.config, start, self._game, self._recording))
        self._game = self._recording = None
        self.app.replace(screen)
