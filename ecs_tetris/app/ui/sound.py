"""From events and names to the files that a front end plays."""

from collections import deque
from pathlib import Path
from typing import Literal

from ecs_tetris.app.ui.contract import Audio
from ecs_tetris.engine import ModError, Sound, World, assets, locate
from ecs_tetris.settings.preferences import SoundSettings

Music = Literal["off", "on", "hurried", "paused"]
OWN_SOUNDS = (
    *("music", "count", "go", "record", "win", "lose"),
    *("menu_move", "menu_select", "menu_back"),
)
"""Those that no mod declares."""
_MOST_AT_ONCE = 32


class Sounds:
    """The effects that have come up. The user's own files are looked for from `folder`."""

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


class Cues:
    """Listens to one game for the sounds that its mods declare."""

    def __init__(self, sounds: Sounds, game: World) -> None:
        self._sounds = sounds
        self._by_event: dict[type, list[Sound]] = {}
        for sound in game.rules.declared(Sound).values():
            self._by_event.setdefault(sound.on, []).append(sound)
        self._events = game.listen(*self._by_event)

    def play(self) -> None:
        """Sound what has happened since the last call."""
        events = self._events[:]
        self.skip()
        for event in events:
            for sound in self._by_event[type(event)]:
                try:
                    wanted = sound.when is None or sound.when(event)
                except Exception as error:
                    raise ModError(f'the sound "{sound.name}" failed: {locate(error)}') from error
                if wanted:
                    self._sounds.play(sound.name, sound.file)

    def skip(self) -> None:
        """Forget it instead, as after a seek."""
        self._events.clear()
