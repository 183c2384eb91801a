"""The handling presets. Each is compared with the values in force before it replaces them."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs_tetris.app.screens.settings.words import handling_text, title_of
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import Config
from ecs_tetris.settings.handling import handling_presets
from ecs_tetris.settings.values import declared
from ecs_tetris.stacking import HandlingSettings

OWN = "Your own"


def preset_of(handling: HandlingSettings) -> str | None:
    """Return the name of the preset that the handling equals, however that came about."""
    now, presets = handling.component(), handling_presets().items()
    return next((name for name, each in presets if each.handling.component() == now), None)


class ChoosePreset(MenuScreen):
    """`choose` gets a preset's name, or None for `own`, the player's values before any preset."""

    def __init__(
        self,
        app: Shell,
        config: Config,
        now: HandlingSettings,
        own: HandlingSettings | None,
        choose: Callable[[str | None], object],
    ) -> None:
        super().__init__(app, config)
        self._now, self._in_force, self._choose = now, preset_of(now), choose
        self._options: dict[str | None, tuple[str, str, HandlingSettings]] = {}
        if own:
            self._options[None] = OWN, "The values that you set yourself", own
        for name, preset in handling_presets().items():
            self._options[name] = preset.title, preset.description, preset.handling
        self.menu.selected = list(self._options).index(self._in_force)

    def items(self) -> Sequence[Item]:
        states = {self._in_force: "in use"}
        return [
            Button(title, partial(self._use, name), states.get(name, ""), note=note)
            for name, (title, note, _) in self._options.items()
        ]

    def page(self) -> Page:
        options = list(self._options.values())
        title, _, shown = options[min(self.menu.selected, len(options) - 1)]
        rows = tuple(
            (title_of(name), *(handling_text(name, getattr(h, name)) for h in (self._now, shown)))
            for name in declared(HandlingSettings)
            if name != "preset"
        )
        table = Table(rows, ("", "Now", title))
        return Page("Preset", subtitle="Choosing one replaces all your handling", content=(table,))

    def _use(self, name: str | None) -> None:
        if name != self._in_force:
            self._choose(name)
        self.back()
