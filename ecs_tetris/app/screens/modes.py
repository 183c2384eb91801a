"""The modes that can be played, and the row that turns a screen from one to another."""

from collections.abc import Iterable
from functools import cached_property

from ecs_tetris.app.ui.items import Choice, Item
from ecs_tetris.app.ui.screen import Screen, Shell
from ecs_tetris.config import LoadedMode, Modes
from ecs_tetris.config.variants import variants_of
from ecs_tetris.engine import UserError
from ecs_tetris.mods import Catalogue
from ecs_tetris.settings.files import plain
from ecs_tetris.settings.values import show


def playable(app: Shell) -> list[LoadedMode]:
    """Return the shipped modes, the user's and those of mods, without running any mod."""
    modes, faults = Modes(Catalogue(app.config.request.mods)).all()
    for fault in faults:
        app.notify(fault)
    return [mode for mode in modes if not mode.header.preset]


def has_only_shipped_mods(mode: LoadedMode) -> bool:
    """Such a mode may be loaded just to describe it. A user's mod is not run unasked."""
    return are_shipped((mode.header.game, *mode.header.mods))


def are_shipped(mods: Iterable[str]) -> bool:
    """Say whether each of these names is a shipped mod that none of the user's hides."""
    shipped = {plain(each.name) for each in Catalogue().sources() if each.origin == "shipped"}
    return {*map(plain, mods)} <= shipped


class ModeSwitch:
    """Gives a screen a row that turns it from one mode to another."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    @cached_property
    def _names(self) -> list[str]:
        return [mode.name for mode in playable(self._screen.app) if self.offers(mode)]

    def offers(self, mode: LoadedMode) -> bool:
        return True

    def choose(self, name: str) -> bool:
        """Turn the screen to that mode, and return False if it cannot be used."""
        app = self._screen.app
        try:
            self._screen.use(app.configuration.for_mode(name))
        except UserError as error:
            app.notify(str(error))
            return False
        return True

    def item(self, note: str = "") -> Item:
        mode = self._screen.config.mode
        return Choice("Mode", mode.title, self._step, note=note or mode.header.description)

    def _step(self, step: int) -> None:
        names, now = self._names, self._screen.config.mode.name
        at = names.index(now) if now in names else -max(step, 0)
        for distance in range(1, len(names) + 1):
            if self.choose(names[(at + step * distance) % len(names)]):
                return


def variant_label(mode: LoadedMode, variant: str) -> str | None:
    """Name the variant that a score table's heading describes, without running any mod."""
    differences = {*filter(None, variant.split(", "))}
    for label, settings in variants_of(mode).items():
        if differences == {f"{plain(key)} = {show(value)}" for key, value in settings.items()}:
            return label
    return None
