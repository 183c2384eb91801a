"""From events and names to the files that a front end plays."""

from collections import deque
from functools import cache
from pathlib import Path

from ecs_tetris.app.ui.contract import Audio, Cue
from ecs_tetris.engine import assets
from ecs_tetris.play.cues import Music
from ecs_tetris.settings.paths import expand
from ecs_tetris.settings.preferences import SoundSettings

OWN_SOUNDS = (
    *("music", "count", "go", "record", "medal", "win", "lose", "knock_out"),
    *("menu_move", "menu_select", "menu_back"),
)
"""The application plays these itself, and no mod declares them."""
SHUFFLED = ("keystone", "night_shift", "paper_kites", "undertow")
MENU_PIECE = "foyer"
_MOST_AT_ONCE = 32


class Sounds:
    """Queues sound effects. The paths of the user's own files start from `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._due: deque[tuple[str, Path | None, float]] = deque(maxlen=_MOST_AT_ONCE)

    def play(self, name: str, file: Path | None = None, pan: float = 0) -> None:
        self._due.append((name, file, pan))

    def take(self, settings: SoundSettings, music: Music) -> Audio:
        due = () if settings.muted else dict.fromkeys(self._due)
        effects = tuple(Cue(self._file(settings, name, file), pan) for name, file, pan in due)
        self._due.clear()
        return Audio(
            effects,
            self._music(settings, music),
            paused=music == "paused" or settings.muted,
            hurried=music == "hurried",
            music_volume=settings.music_volume / 100,
            effects_volume=settings.effects_volume / 100,
        )

    def _music(self, settings: SoundSettings, music: Music) -> tuple[Path, ...]:
        if music == "off" or not settings.music_volume:
            return ()
        if music == "menu":
            return _shipped(MENU_PIECE) if settings.menu_music else ()
        if own := settings.files.get("music"):
            return (self._own(own),)
        if settings.music != "shuffle":
            return _shipped(settings.music)
        if settings.music_folder:
            return (self._own(settings.music_folder),)
        return _shipped(*SHUFFLED)

    def _file(self, settings: SoundSettings, name: str, declared: Path | None) -> Path:
        if own := settings.files.get(name):
            return self._own(own)
        return declared or assets() / "sounds" / f"{name}.wav"

    def _own(self, path: str) -> Path:
        return self._folder / expand(path)


@cache
def _shipped(*pieces: str) -> tuple[Path, ...]:
    return tuple(assets() / "music" / f"{piece}.ogg" for piece in pieces)
