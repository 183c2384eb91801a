"""Plays what the application says should be heard. With no sound device it plays to nobody."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pyglet.media import Player, Source
from pyglet.media.codecs.base import AudioData, AudioFormat

from ecs_tetris.app.ui.contract import Audio, Cue
from ecs_tetris.window.decoding import FRAME, Clip, Playlist, complaint, read_clip

VOICES = 12
_HURRY = 2 ** (2 / 12)
"""In danger the music is this much faster, which makes it a whole tone higher."""
_SHORTEST = 1.0
"""PulseAudio never starts a sound that does not fill its buffer, so each lasts these seconds."""
_KEPT_PLAYLISTS = 2
"""The game's music and the menus' each carry on from where they stopped."""


class _Samples(Source):
    def __init__(self, channels: int, rate: int) -> None:
        self.audio_format: Any = AudioFormat(channels, 16, rate)

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        """Players rewind a source that they have finished with."""


class EffectSource(_Samples):
    """Plays a clip once, padded with silence."""

    def __init__(self, clip: Clip) -> None:
        super().__init__(clip.channels, clip.rate)
        self._samples = clip.samples.ljust(int(_SHORTEST * clip.rate) * 2 * clip.channels, b"\0")
        self._at = 0

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = self._samples[self._at : self._at + num_bytes]
        self._at += len(data)
        return AudioData(data, len(data)) if data else None


class MusicSource(_Samples):
    """Plays a playlist from a given frame, for ever."""

    def __init__(self, playlist: Playlist, start: int, speed: float) -> None:
        # It has a new rate and not a player's pitch, which PulseAudio's driver cannot undo.
        self._rate = round(playlist.rate * speed)
        super().__init__(2, self._rate)
        self.playlist, self._start, self._at = playlist, start, start

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = self.playlist.read(self._at, max(num_bytes // FRAME, 1))
        self._at += len(data) // FRAME
        return AudioData(data, len(data))

    def frame_at(self, seconds: float) -> int:
        """Return the frame that is heard by then, which is a little behind the last one read."""
        return min(max(self._start + int(seconds * self._rate), self._at - self._rate), self._at)


class Speaker:
    """`wake` asks for another call of `play`, and is called from any thread."""

    def __init__(
        self, notify: Callable[[str], None], wake: Callable[[], None] = lambda: None
    ) -> None:
        self._notify, self._wake = notify, wake
        self._clips: dict[Cue, Clip | None] = {}
        self._voices: deque[Player] = deque()
        self._playlists: dict[tuple[Path, ...], tuple[Playlist, int]] = {}
        """Each has the frame that it goes on from. The one used last comes last."""
        self._music: tuple[Player, MusicSource] | None = None
        self._complaints: deque[str] = deque()
        self._told: set[str] = set()
        self._heard = Audio()
        self._broken = False

    def play(self, audio: Audio) -> None:
        if self._broken:
            return
        try:
            for cue in dict.fromkeys(audio.effects if audio.effects_volume > 0 else ()):
                self._play_effect(cue, audio.effects_volume)
            self._play_music(audio)
        except Exception as error:  # Each driver has its own errors for a device that went away.
            self._broken = True
            self._notify(f"The sound device failed ({error}). Restart the game to hear it again.")
        self._heard = audio
        while self._complaints:
            if (notice := self._complaints.popleft()) not in self._told:
                self._told.add(notice)
                self._notify(notice)

    def close(self) -> None:
        for player in (*self._voices, *(self._music or ())[:1]):
            with suppress(Exception):  # As above.
                player.delete()
        for playlist, _ in self._playlists.values():
            playlist.close()
        self._voices.clear()
        self._playlists.clear()
        self._music = None

    def _play_effect(self, cue: Cue, volume: float) -> None:
        if clip := self._clip(cue):
            if len(self._voices) == VOICES:
                self._voices.popleft().delete()
            player = _player(EffectSource(clip), volume)
            self._voices.append(player)
            player.play()

    def _play_music(self, audio: Audio) -> None:
        heard = self._heard
        if self._music and (audio.music, audio.hurried) != (heard.music, heard.hurried):
            (player, source), self._music = self._music, None
            self._playlists[heard.music] = source.playlist, source.frame_at(player.time)
            player.delete()
        if audio.music and not self._music and not audio.paused:
            playlist, start = self._playlist(audio.music)
            if playlist.ready:
                source = MusicSource(playlist, start, _HURRY if audio.hurried else 1.0)
                self._music = _player(source, audio.music_volume), source
        if self._music:
            player, _ = self._music
            if player.volume != audio.music_volume:
                player.volume = audio.music_volume
            if audio.paused and player.playing:
                player.pause()
            elif not audio.paused and not player.playing:
                player.play()

    def _playlist(self, paths: tuple[Path, ...]) -> tuple[Playlist, int]:
        kept = self._playlists
        kept[paths] = (
            kept.pop(paths) if paths in kept else (Playlist(paths, self._complain, self._wake), 0)
        )
        if len(kept) > _KEPT_PLAYLISTS:
            kept.pop(next(iter(kept)))[0].close()
        return kept[paths]

    def _clip(self, cue: Cue) -> Clip | None:
        if cue not in self._clips:
            self._clips[cue] = None
            try:
                clip = read_clip(cue.file)
                self._clips[cue] = clip.placed(cue.pan) if cue.pan else clip
            except (OSError, ValueError) as error:
                self._complain(complaint(cue.file, error))
        return self._clips[cue]

    def _complain(self, notice: str) -> None:
        self._complaints.append(notice)
        self._wake()


def _player(source: Source, volume: float) -> Player:
    player = Player()
    player.volume = volume
    player.queue(source)
    return player
