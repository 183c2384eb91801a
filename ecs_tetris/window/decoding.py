"""Turns sound files into samples: an effect at once, and music bit by bit on a thread."""

import errno
import os
import random
import threading
import wave
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

SUFFIXES = (".ogg", ".mp3", ".flac", ".wav")
FRAME = 4
"""A frame of music has this many bytes: 16 bits for each ear."""
_RATE = 44_100
_RATES = range(4_000, 192_001)
_CHUNK = 16_384
_SPARE_SECONDS = 3
"""This much music is kept on each side of the place where it is read."""
_LONGEST_EFFECT_SECONDS = 30
_SHORTEST_MUSIC_SECONDS = 0.1


class Clip(NamedTuple):
    """An effect, in 16-bit samples."""

    samples: bytes
    channels: int
    rate: int

    def placed(self, pan: float) -> "Clip":
        """Return it in stereo, quieter in the far ear. `pan` runs from left, -1, to right, 1."""
        samples = array("h", self.samples)
        sides = [samples[:: self.channels], samples[self.channels - 1 :: self.channels]]
        gain = 1 - abs(pan)
        sides[pan < 0] = array("h", [int(sample * gain) for sample in sides[pan < 0]])
        stereo = sides[0] * 2
        stereo[0::2], stereo[1::2] = sides
        return Clip(stereo.tobytes(), 2, self.rate)


def read_clip(path: Path) -> Clip:
    """Raise OSError or ValueError if the file cannot be played."""
    _require_file(path)
    # The game's own effects are plain WAV, so that no key waits for the decoder to be imported.
    with suppress(wave.Error, EOFError, RuntimeError), wave.open(str(path)) as file:
        channels, width, rate = file.getparams()[:3]
        if channels <= 2 and width == 2 and rate in _RATES:
            samples = file.readframes(_LONGEST_EFFECT_SECONDS * rate)
            if whole := len(samples) - len(samples) % (channels * width):
                return Clip(samples[:whole], channels, rate)
    chunks = islice(_decode(path, _RATE), _LONGEST_EFFECT_SECONDS * _RATE // _CHUNK)
    if samples := b"".join(chunks):
        return Clip(samples, 2, _RATE)
    raise ValueError("it is empty")


def complaint(path: Path, error: OSError | ValueError) -> str:
    if isinstance(error, OSError):
        return f"{path} cannot be played: {error.strerror}. Check the sound settings."
    return f"{path.name} cannot be played: {error}. Use Ogg Vorbis, MP3, FLAC or WAV."


class Playlist:
    """Files and folders as one endless stream, shuffled, and decoded just ahead of its reader.

    Its thread calls `notify` for each file that it gives up on, and `wake` once it is `ready`.
    """

    def __init__(
        self, paths: Sequence[Path], notify: Callable[[str], None], wake: Callable[[], None]
    ) -> None:
        self.ready, self.rate = False, _RATE
        self._notify, self._wake = notify, wake
        self._changed = threading.Condition()
        self._kept = bytearray()
        self._first = self._read_to = 0
        """These count bytes from the start of the stream."""
        self._closed = False
        threading.Thread(target=self._run, args=(paths,), name="music", daemon=True).start()

    def read(self, frame: int, frames: int) -> bytes:
        """Return those frames at once, with silence for any that a slow disk has held up."""
        with self._changed:
            self._read_to = (frame + frames) * FRAME
            start = max(frame * FRAME - self._first, 0)
            self._changed.notify()
            return bytes(self._kept[start : start + frames * FRAME]).ljust(frames * FRAME, b"\0")

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _run(self, paths: Sequence[Path]) -> None:
        files = [file for path in paths for file in self._files(path)]
        if len(files) == 1:
            # Resampling would start afresh each time round, with a click.
            self.rate = _own_rate(files[0])
        random.shuffle(files)
        while files and not self._closed:
            files = [file for file in files if not self._closed and self._play(file)]
            last = files[-1:]
            random.shuffle(files)
            if files[:1] == last:
                files.reverse()

    def _files(self, path: Path) -> list[Path]:
        if not os.path.isdir(path):  # noqa: PTH112 (never raises)
            return [path]
        found = []
        for folder, folders, names in os.walk(path):
            folders[:] = [name for name in folders if not name.startswith(".")]
            found += [
                Path(folder, name)
                for name in names
                if name.lower().endswith(SUFFIXES) and not name.startswith(".")
            ]
        if not found:
            self._notify(f"{path} has no OGG, MP3, FLAC or WAV file. Check the sound settings.")
        return found

    def _play(self, file: Path) -> bool:
        """Return whether it is worth playing again."""
        size = 0
        try:
            for chunk in _decode(file, self.rate):
                size += len(chunk)
                if not self._append(chunk):
                    return False
            if size < _SHORTEST_MUSIC_SECONDS * self.rate * FRAME:
                raise ValueError("it is empty, or too short for music")
        except (OSError, ValueError) as error:
            self._notify(complaint(file, error))
            return False
        return True

    def _append(self, chunk: bytes) -> bool:
        """Wait until more is needed, and return False if it never will be."""
        spare = _SPARE_SECONDS * self.rate * FRAME
        with self._changed:
            self._kept += chunk
            stale = min(max(self._read_to - spare - self._first, 0), len(self._kept))
            del self._kept[:stale]
            self._first += stale
        if not self.ready and self._first + len(self._kept) >= spare // 2:
            self.ready = True
            self._wake()
        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or self._first + len(self._kept) < self._read_to + spare
            )
        return not self._closed


def _require_file(path: Path) -> None:
    path.stat()
    # Opening a pipe would wait for ever.
    if not path.is_file():
        raise OSError(errno.EINVAL, "it is not a file")


def _decode(path: Path, rate: int) -> Iterator[bytes]:
    import miniaudio  # It is slow to import, so the thread that needs it does so.

    _require_file(path)
    try:
        for chunk in miniaudio.stream_file(str(path), sample_rate=rate, frames_to_read=_CHUNK):
            yield chunk.tobytes()
    except miniaudio.MiniaudioError:
        raise ValueError("it is damaged, or of an unknown format") from None


def _own_rate(path: Path) -> int:
    import miniaudio

    with suppress(miniaudio.MiniaudioError, OSError, ValueError, ArithmeticError):
        if (rate := int(miniaudio.get_file_info(str(path)).sample_rate)) in _RATES:
            return rate
    return _RATE
