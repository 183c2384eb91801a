"""What every screen and menu shares: settings, storage, sounds, notices and the devices."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ecs_tetris.app.ui.choices import read_choices, write_choices
from ecs_tetris.app.ui.configuration import Configuration
from ecs_tetris.app.ui.contract import Abilities
from ecs_tetris.app.ui.notices import Notices, capitalised
from ecs_tetris.app.ui.sound import Sounds
from ecs_tetris.config import Config, Request
from ecs_tetris.settings.preferences import DEFAULT_NAME, Preferences

if TYPE_CHECKING:
    from ecs_tetris.storage import Store


class Services:
    """Holds what all screens share. Raises UserError if the request cannot be met.

    With `any_mode`, the first screen does not play the request's mode, so a fault in that mode
    costs only a notice.
    """

    def __init__(self, request: Request, clock: Callable[[], float], any_mode: bool) -> None:
        self._clock = clock
        self._notices = Notices()
        self.choices = read_choices()
        self.configuration = Configuration(request, self._notices, self.choices.person)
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
    def animated(self) -> bool:
        """Return whether the front end can paint motion, and the player wants it."""
        return self.abilities.motion and not self.preferences.look.calm

    @property
    def now(self) -> float:
        return self._clock()

    @property
    def store(self) -> "Store":
        """Return the scores and replays, which are opened when they are first used."""
        if self._store is None:
            from ecs_tetris.storage import Store

            self._store = Store()
        self._store.play_as(self.choices.person, self.config.preferences.player.name)
        return self._store

    def remember(self, **changes: object) -> None:
        """Change those fields of `choices`, for later runs too."""
        if (choices := replace(self.choices, **changes)) != self.choices:
            self.choices = choices
            write_choices(choices)

    def player_name(self) -> str:
        if name := self.preferences.player.name:
            return name
        person = self.store.people.all().get(self.store.person)
        return person.name if person else DEFAULT_NAME

    def load(self, request: Request) -> Config:
        """Return the settings in force, and show their problems as notices."""
        return self.configuration.load(request)

    def wake(self) -> None:
        """Have the top screen's `advance` called soon. Any thread may call it."""
        if self.abilities.wake:
            self.abilities.wake()

    def paste(self) -> str:
        return self.abilities.read_clipboard() if self.abilities.read_clipboard else ""

    def copy(self, text: str, described: str = "") -> None:
        """Put text on the clipboard, and say so. Where there is none, show the text instead."""
        if self.abilities.write_clipboard:
            self.abilities.write_clipboard(text)
            self.confirm(f"Copied {described or text}")
        else:
            self.notify(f"There is no clipboard here, so copy it by hand: {text}")

    def notify(self, notice: str) -> None:
        self._notices.post(capitalised(notice))

    def confirm(self, notice: str) -> None:
        """Say what the user has just done. Unlike other notices, it goes with its screen."""
        self._notices.confirm(notice)
