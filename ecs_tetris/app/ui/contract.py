"""All that a front end knows of the application: it feeds in input and time, and paints scenes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from ecs_tetris.app.ui.scene import Scene, Target
from ecs_tetris.settings.layouts import KeyboardLayout
from ecs_tetris.settings.preferences import Preferences

Gesture = Literal["move", "press", "drag", "release"]
MouseButton = Literal["left", "right"]


@dataclass(frozen=True, slots=True)
class Cue:
    """An effect that is to start."""

    file: Path
    pan: float = 0
    """It is heard from the left at -1, and from the right at 1."""


@dataclass(frozen=True, slots=True)
class Audio:
    """This says what should be heard now."""

    effects: tuple[Cue, ...] = ()
    music: tuple[Path, ...] = ()
    """These files, and the files in these folders, play in a random order without end."""
    paused: bool = False
    hurried: bool = False
    music_volume: float = 1.0
    effects_volume: float = 1.0


@dataclass(frozen=True, slots=True)
class Abilities:
    """A front end says here what it can do for the application."""

    read_clipboard: Callable[[], str] | None = None
    write_clipboard: Callable[[str], None] | None = None
    wake: Callable[[], None] | None = None
    """This makes the front end call `advance` soon. Any thread may call it."""
    key_releases: bool = True
    """If this is false, each press is released at once, and repeats arrive as presses."""
    scroll_limit: Callable[[], int] | None = None
    """This returns the largest useful `Page.scroll` of the last page, which is 0 if it all fits."""
    motion: bool = False
    """It paints `Page.slide` and `Page.confetti`."""


class Application(Protocol):
    """Times are seconds of `time.perf_counter`. Keys and buttons are named as in the config."""

    @property
    def preferences(self) -> Preferences:
        """Return the settings in force. It is a new object whenever one of them changes."""

    @property
    def finished(self) -> bool:
        """Return whether the front end should close."""

    def attach(self, abilities: Abilities) -> None:
        """Take the front end's abilities. Call this once, before anything else."""

    def key(self, name: str, down: bool, modifiers: frozenset[str] = frozenset()) -> None:
        """Take a press or release, but no repeat. Modifiers are "ctrl" (or Cmd), "shift", "alt"."""

    def text(self, typed: str) -> None:
        """Take typed characters. Call this after `key` for the same press, if there is one."""

    def set_keyboard_layout(self, layout: KeyboardLayout) -> None:
        """Note where this keyboard's keys lie. Until then, it is taken for a US one."""

    def button(self, pad: int, name: str, down: bool) -> None:
        """A button or direction of a pad changed. Pads count from 0, and keep their number."""

    def pad_plugged(self, pad: int, plugged: bool) -> None: ...

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton = "left") -> None: ...

    def wheel(self, rows: int) -> None:
        """The wheel turned; positive is down the page."""

    def drop(self, paths: Sequence[Path]) -> None:
        """Files were dropped on the window."""

    def interrupt(self) -> None:
        """Focus was lost, or the scene cannot be shown: release all keys and pause a solo game."""

    def notify(self, notice: str) -> None:
        """Show a notice for a while."""

    def advance(self, now: float) -> float:
        """Run all that is due, and return when to call again.

        Call it straight after any input too: it then runs the next tick early, so that the
        frame which follows shows the key.
        """

    def use_spare_time(self) -> bool:
        """Do a little work while nothing is due. If there was any, read input and call again."""

    def scene(self) -> Scene: ...

    @property
    def leisurely(self) -> bool:
        """Return whether the screen can wait a moment for a step of `rehearsal`."""

    def rehearsal(self) -> Iterator[Scene | None]:
        """Prepare the screens that come next, a step at a time, and yield their scenes."""

    def audio(self) -> Audio:
        """Return the music, and the effects that have come up since the last call."""

    def close(self) -> None:
        """Save what is unsaved, and free everything. Every way out calls this, perhaps twice."""
