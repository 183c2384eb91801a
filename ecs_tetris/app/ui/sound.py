"""From events and names to the files that a front end plays."""

from collections import deque
from pathlib import Path

from ecs_tetris.app.ui.contract import Audio
from ecs_tetris.engine import assets
from ecs_tetris.play.cues import Music
from ecs_tetris.settings.preferences import SoundSettings

OWN_SOUNDS = (
    *("music", "count", "go", "record", "win", "lose"),
    *("menu_move", "menu_select", "menu_back"),
)
"""The application plays these itself, and no mod declares them."""
_MOST_AT_ONCE = 32


class Sounds:
    """Queues sound effects. The paths of the user's own files start from `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._due: deque[tuple[str, Path | None]] = deque(maxlen=_MOST_AT_ONCE)

    def play(self, name: str, file: Path | None = None) -> None:
        self._due.append((name, file))

    def take(self, settings: SoundSettings, music: Music) -> Audio:
        due = () if settings.muted else dict.fromkeys(self._due)
        effects = tuple(self._file(settings, name, file) for name, file in due)
        self._due.clear()
        silent = music == "off" or not settings.music_volume
        return Audio(
            effects,
            None if silent else self._file(settings, "music"),
            paused=music == "paused" or settings.muted,
            hurried=music == "hurried",
            music_volume=settings.music_volume / 100,
            effects_volume=settings.effects_volume / 100,
        )

    def _file(self, settings: SoundSettings, name: str, declared: Path | None = None) -> Path:
        if own := settings.files.get(name):
            return Path.home() / own[2:] if own.startswith(("~/", "~\\")) else self._folder / own
        return declared or assets() / "sounds" / f"{name}.wav"
