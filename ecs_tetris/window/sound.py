"""Plays what the application says should be heard. With no sound device it plays to nobody."""

import wave
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pyglet.media import Player, Source
from pyglet.media.codecs.base import AudioData, AudioFormat

from ecs_tetris.app.ui.contract import Audio

VOICES = 12
_HURRY = 1.12
_SHORTEST = 1.0
"""Seconds. PulseAudio never starts a sound that does not fill its buffer."""
_LARGEST = 200_000_000


class Clip(NamedTuple):
    samples: bytes
    channels: int
    width: int
    rate: int

    @property
    def frame(self) -> int:
        return self.channels * self.width


def read_clip(path: Path) -> Clip:
    """Raises OSError or ValueError if the file cannot be played."""
    if path.stat().st_size > _LARGEST:
        raise ValueError(f"it is over {_LARGEST // 1_000_000} MB")
    try:
        with wave.open(str(path)) as file:
            channels, width, rate, frames = file.getparams()[:4]
            samples = file.readframes(min(frames, _LARGEST // (channels * width)))
    except (wave.Error, EOFError, RuntimeError):
        raise ValueError("it is not a plain WAV file") from None
    samples = samples[: len(samples) - len(samples) % (channels * width)]
    if not samples or channels > 2 or not 4_000 <= rate <= 192_000:
        raise ValueError("it is empty, or not mono or stereo at a usual rate")
    if width > 2:
        coarse = bytearray(len(samples) // width * 2)
        coarse[0::2], coarse[1::2] = samples[width - 2 :: width], samples[width - 1 :: width]
        samples, width = bytes(coarse), 2
    return Clip(samples, channels, width, rate)


class Playing(Source):
    """A clip from a given frame: once and padded with silence, or around with no gap."""

    def __init__(self, clip: Clip, looped: bool, start: int = 0, speed: float = 1.0) -> None:
        self.clip, self.start, self.rate = clip, start, round(clip.rate * speed)
        self.audio_format: Any = AudioFormat(clip.channels, 8 * clip.width, self.rate)
        silence = b"\x80" if clip.width == 1 else b"\0"
        least = 0 if looped else int(_SHORTEST * clip.rate) * clip.frame
        self._samples = clip.samples.ljust(least, silence)
        self._looped = looped
        self._at = start * clip.frame % len(self._samples)

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        """Players rewind a source that they have finished with."""

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = bytearray()
        while len(data) < num_bytes and self._at < len(self._samples):
            more = self._samples[self._at : self._at + num_bytes - len(data)]
            data += more
            self._at += len(more)
            if self._looped:
                self._at %= len(self._samples)
        return AudioData(bytes(data), len(data)) if data else None


class Speaker:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._clips: dict[Path, Clip | None] = {}
        self._voices: deque[Player] = deque()
        self._music: Player | None = None
        self._tune: Playing | None = None
        self._heard = Audio()
        self._broken = False

    def play(self, audio: Audio) -> None:
        if self._broken:
            return
        try:
            self._play_music(audio)
            for path in dict.fromkeys(audio.effects if audio.effects_volume > 0 else ()):
                self._play_effect(path, audio.effects_volume)
        except Exception as error:  # Each driver has its own errors for a device that went away.
            self._broken = True
            self._notify(f"The sound device failed ({error}). Restart the game to hear it again.")
        self._heard = audio

    def close(self) -> None:
        for player in filter(None, (*self._voices, self._music)):
            with suppress(Exception):  # As above.
                player.delete()
        self._voices.clear()
        self._music = None

    def _play_effect(self, path: Path, volume: float) -> None:
        if clip := self._clip(path):
            if len(self._voices) == VOICES:
                self._voices.popleft().delete()
            player = _player(Playing(clip, looped=False), volume)
            self._voices.append(player)
            player.play()

    def _play_music(self, audio: Audio) -> None:
        if (audio.music, audio.hurried) != (self._heard.music, self._heard.hurried):
            start = 0
            if self._music and self._tune:
                if audio.music == self._heard.music:
                    start = self._tune.start + int(self._music.time * self._tune.rate)
                self._music.delete()
                self._music = None
            if audio.music and (clip := self._clip(audio.music)):
                # A new rate and not a player's pitch, which PulseAudio's driver cannot undo.
                self._tune = Playing(clip, True, start, _HURRY if audio.hurried else 1.0)
                self._music = _player(self._tune, audio.music_volume)
        if music := self._music:
            if music.volume != audio.music_volume:
                music.volume = audio.music_volume
            if audio.paused and music.playing:
                music.pause()
            elif not audio.paused and not music.playing:
                music.play()

    def _clip(self, path: Path) -> Clip | None:
        if path not in self._clips:
            self._clips[path] = None
            try:
                self._clips[path] = read_clip(path)
            except OSError as error:
                self._notify(f"{path} cannot be played: {error.strerror}. Check [sound.files].")
            except ValueError as error:
                self._notify(f"{path.name} cannot be played: {error}. Save it as 16-bit PCM WAV.")
        return self._clips[path]


def _player(source: Playing, volume: float) -> Player:
    player = Player()
    player.volume = volume
    player.queue(source)
    return player
