"""Asks who takes the second seat at a shared board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Choice, Item, step_through
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.bots import LEVELS, BotChoice, choose_bot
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
        commands = config.preferences.bots.commands
        bots = (choose_bot(name, None, commands) for name in (*LEVELS, *commands))
        self._partners: list[BotChoice | Literal["human"]] = ["human", *filter(None, bots)]
        self._partner = self._partners[0]

    def items(self) -> Sequence[Item]:
        partner = self._partner
        step = step_through(self._partners, partner, partial(setattr, self, "_partner"))
        who = "a person" if isinstance(partner, str) else partner.name
        return [Button("Start", self._begin), Choice("Partner", who, step)]

    def page(self) -> Page:
        mode, preferences = self.config.mode, self.config.preferences
        content: tuple[str | Table, ...]
        if self._partner == "human" and not self._start.bot:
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
        if isinstance(self._partner, BotChoice):
            self._partner.check(self.config.rules)
        start = replace(self._start, partner=self._partner)
        screen = self.app.open(routes.Play(self.config, start, self._game, self._recording))
        self._game = self._recording = None
        self.app.replace(screen)
