"""What every screen and menu shares: settings, storage, sounds, notices and the devices."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ecs_tetris.app.ui.choices import Choices, read_choices, write_choices
from ecs_tetris.app.ui.configuration import Configuration
from ecs_tetris.app.ui.contract import Abilities
from ecs_tetris.app.ui.notices import Notices, capitalised
from ecs_tetris.app.ui.sound import Sounds
from ecs_tetris.config import Config, Preferences, Request
from ecs_tetris.settings.paths import data_folder

if TYPE_CHECKING:
    from ecs_tetris.storage import Store

DEFAULT_NAME = "Player"
"""Results have this name until the player gives one."""
_CHOICES_FILE = "menus.json"


class Services:
    """Holds what all screens share. Raises UserError if the request cannot be met.

    With `any_mode`, the first screen does not play the request's mode, so a fault in that mode
    costs only a notice.
    """

    def __init__(self, request: Request, clock: Callable[[], float], any_mode: bool) -> None:
        self._clock = clock
        self._notices = Notices()
        self.configuration = Configuration(request, self._notices)
        self.config = self.configuration.for_menus() if any_mode else self.load(request)
        """This is the config for the mode of the command line."""
        self.sounds = Sounds(self.configuration.file.parent)
        self.abilities = Abilities()
        self.pads: set[int] = set()
        """These pads are plugged in."""
        self.on_pad = False
        """The last press was on a pad."""
        self.shown = False
        """The first frame has been given, so slow work no longer delays the start."""
        self._store: Store | None = None

    @property
    def preferences(self) -> Preferences:
        return self.config.preferences

    @property
    def now(self) -> float:
        return self._clock()

    @property
    def store(self) -> "Store":
        """Return the scores and replays, which are opened when they are first used."""
        if self._store is None:
            from ecs_tetris.storage import Store

            self._store = Store()
        return self._store

    @cached_property
    def choices(self) -> Choices:
        return read_choices(data_folder() / _CHOICES_FILE)

    def remember(self, **changes: object) -> None:
        """Change those fields of `choices`, for later runs too."""
        if (choices := replace(self.choices, **changes)) != self.choices:
            self.choices = choices
            write_choices(data_folder() / _CHOICES_FILE, choices)

    def player_name(self) -> str:
        return self.preferences.player.name or self.store.scores.last_name() or DEFAULT_NAME

    def load(self, request: Request) -> Config:
        """Return the settings in force, and show their problems as notices."""
        return self.configuration.load(request)

    def wake(self) -> None:
        """Have the top screen's `advance` called soon. Any thread may call it."""
        if self.abilities.wake:
            self.abilities.wake()

    def paste(self) -> str:
        return self.abilities.read_clipboard() if self.abilities.read_clipboard else ""

    def notify(self, notice: str) -> None:
        self._notices.post(capitalised(notice))
