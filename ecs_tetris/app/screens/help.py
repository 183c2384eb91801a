"""The help and about pages."""

from collections.abc import Iterable, Sequence

from ecs_tetris.app.screens.modes import ModeSwitch
from ecs_tetris.app.ui.items import Item
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import TITLE, MenuScreen, Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import Action, Help, Rules, locate
from ecs_tetris.play.keys import actions_of, spell
from ecs_tetris.settings import paths
from ecs_tetris.settings.keys import APP_ACTIONS, TARGETING


class HelpPage(MenuScreen):
    """Shows a mode's keys as they are bound now, and all that its mods have to explain."""

    def __init__(self, app: Shell, config: Config) -> None:
        super().__init__(app, config)
        self._switch = ModeSwitch(self)
        self._page = self._write()

    def use(self, config: Config) -> None:
        super().use(config)
        self._page = self._write()

    def items(self) -> Sequence[Item]:
        return [self._switch.item("Page Up, Page Down and the wheel scroll the help")]

    def page(self) -> Page:
        return self._page

    def _write(self) -> Page:
        rules = self.config.rules
        content: list[str | Table] = [self._keys("Keys", actions_of(rules))]
        for section in rules.declared(Help).values():
            content += _explain(section, rules)
        in_match = [TARGETING] if self.config.mode.header.multiplayer else []
        content.append(self._keys("Other keys", (*APP_ACTIONS, *in_match)))
        return Page("Help", content=tuple(content), subtitle=self.config.mode.header.description)

    def _keys(self, title: str, actions: Iterable[Action]) -> Table:
        keys, pad = self.config.preferences.keys, self.config.preferences.pad
        rows = tuple(
            (action.label, spell(keys.get(action.name, ())), spell(pad.get(action.name, ())))
            for action in actions
        )
        return Table(rows, ("", "Keyboard", "Pad"), title=title)


def _explain(section: Help, rules: Rules) -> list[str | Table]:
    try:
        rows = tuple(tuple(map(str, row)) for row in section.rows(rules)) if section.rows else ()
    except Exception as error:  # It is a mod's code.
        return [f'The help on "{section.name}" failed: {locate(error)}']
    return [Table(rows, title=section.name), *filter(None, [section.text])]


class About(MenuScreen):
    def __init__(self, app: Shell) -> None:
        from importlib.metadata import version

        super().__init__(app)
        self._version = version("ecs-tetris")

    def page(self) -> Page:
        content = (
            "A falling-block game in Python, built as an entity-component system on esper and "
            "pyglet. Every rule is a system that a mod can replace.",
            "It is free software under the MIT licence, and is not affiliated with the owners of "
            "the Tetris trademark.",
            Table((), title="Your files"),
            f"Settings: {self.app.configuration.file}",
            f"Your keys and handling: {self.app.configuration.own_file}",
            f"Mods, modes and themes: {paths.home()}",
            f"Scores and replays: {paths.data_folder()}",
        )
        return Page(
            "About", content=content, subtitle=f"ECS Tetris {self._version}", headline=TITLE
        )
