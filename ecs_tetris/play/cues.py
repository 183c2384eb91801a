"""Turns the events of a game into the sounds that its mods declare."""

from pathlib import Path
from typing import Literal, Protocol

from ecs_tetris.engine import ModError, Sound, World, locate

Music = Literal["off", "menu", "on", "hurried", "paused"]
_WIDEST_PAN = 0.5


class SoundQueue(Protocol):
    def play(self, name: str, file: Path | None = None, pan: float = 0) -> None: ...


def pan_of(index: int, boards: int) -> float:
    """Return where one of a row of boards is heard. The far ear still gets half, or 6 dB less."""
    return _WIDEST_PAN * (2 * index / (boards - 1) - 1) if boards > 1 else 0


class Cues:
    """Listens to one game for the sounds that its mods declare."""

    def __init__(self, sounds: SoundQueue, game: World, pan: float = 0) -> None:
        self._sounds, self._pan = sounds, pan
        self._by_event: dict[type, list[Sound]] = {}
        for sound in game.rules.declared(Sound).values():
            self._by_event.setdefault(sound.on, []).append(sound)
        self._events = game.listen(*self._by_event)

    def play(self) -> None:
        """Play the sounds of what has happened since the last call."""
        events = self._events[:]
        self.skip()
        for event in events:
            for sound in self._by_event[type(event)]:
                try:
                    wanted = sound.when is None or sound.when(event)
                except Exception as error:
                    raise ModError(f'the sound "{sound.name}" failed: {locate(error)}') from error
                if wanted:
                    self._sounds.play(sound.name, sound.file, self._pan)

    def skip(self) -> None:
        """Drop the sounds that are due, as after a seek."""
        self._events.clear()
