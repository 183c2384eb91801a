"""The folder of replays. A file's name says whether it may be continued or pruned.

So pruning never relies on the scores file, which may be damaged or from another version.
"""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal

from msgspec.structs import replace

from ecs_tetris.config import write_atomically
from ecs_tetris.engine import Rules, UserError, clock
from ecs_tetris.formats import frames
from ecs_tetris.formats.frames import ScoreTable
from ecs_tetris.mods import ModChoice
from ecs_tetris.storage.files import claim
from ecs_tetris.storage.names import clean_name
from ecs_tetris.storage.recorder import Recorder
from ecs_tetris.storage.replay import Replay, naming_file, open_replay, parse_replay, read_header
from ecs_tetris.storage.results import Result, figure_text
from ecs_tetris.storage.resuming import Resuming
from ecs_tetris.storage.writer import ReplayWriter
from ecs_tetris.text import printable

KEEP_NEWEST = 200
KEEP_DAYS = 30

Kind = Literal["kept", "unranked", "unfinished"]
_ENDINGS: dict[Kind, str] = {
    "unfinished": ".unfinished.replay",
    "unranked": ".unranked.replay",
    "kept": ".replay",
}


@dataclass(frozen=True)
class Listed:
    """Holds what a menu shows of a replay."""

    path: Path
    kind: Kind
    title: str
    date: int
    mode: str = ""
    """Only a solo game has a mode here."""
    names: tuple[str, ...] = ()
    ticks: int = 0
    figure: str = ""
    problem: str = ""


class Replays:
    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.folder = folder
        self._notify = notify
        self._writers: list[ReplayWriter] = []
        self._lost = 0
        """This many writers were closed with part of their replay unsaved."""
        self._told_of_damage = False

    @property
    def unsaved(self) -> int:
        """Count the replays that the disk has refused, in whole or in part."""
        return self._lost + sum(writer.unsaved for writer in self._writers)

    def begin(self, title: str, table: ScoreTable | None = None) -> Recorder:
        slug = re.sub(r"[^a-z0-9]+", "-", (table.mode if table else "match").lower()).strip("-")
        id = f"{time.strftime('%Y-%m-%d_%H%M%S')}_{slug[:24] or 'game'}_{secrets.token_hex(4)}"
        writer = self._writer(self.folder / (id + _ENDINGS["unfinished"]))
        writer.add(frames.Header(printable(title), int(time.time()), table))
        return Recorder(writer, table, _file_away)

    def all(self, limit: int | None = None) -> list[Listed]:
        """List the replays, the most recently played first."""
        return [_listed(path, date) for date, path in self._files(".replay")[:limit]]

    def path_of(self, result: Result) -> Path | None:
        """Find a result's replay. There is none if it was pruned, or could not be written."""
        paths = (self.folder / (result.id + ending) for ending in _ENDINGS.values())
        with suppress(OSError, ValueError):
            return next((p for p in paths if p.parent == self.folder and p.is_file()), None)
        return None

    def unfinished(self) -> list[Listed]:
        """List the solo games that can be continued, the most recently played first.

        If the latest is damaged, a notice says so, once.
        """
        found: list[Listed] = []
        for date, path in self._files(_ENDINGS["unfinished"]):
            with suppress(UserError):
                with _claimed(path) as file:
                    end = frames.read_end(file)
                if end:
                    # Its game was killed between the last frame and the renaming.
                    _file_away(path, end.ranked)
                    continue
                listed = _listed(path, date)
                if listed.problem and not found and not self._told_of_damage:
                    self._told_of_damage = True
                    problem = listed.problem.removeprefix(f"{path}: ")
                    self._notify(f"Your unfinished game, under Replays: {problem}")
                if listed.mode:
                    found.append(listed)
        return found

    def resuming(
        self, path: Path, mods: Sequence[ModChoice] = (), *, looks: Rules | None = None
    ) -> Resuming:
        """Begin to continue a game. Raises UserError, and then leaves its file as it was."""

        def recorder_for(replay: Replay, file: BinaryIO) -> Recorder:
            return Recorder(self._writer(path, file), replay.table, _file_away)

        return Resuming(path, mods, looks, recorder_for, self._notify)

    def keep(self, path: Path) -> Path:
        """Save a finished replay from pruning. Raises UserError."""
        with naming_file(path):
            if _kind(path) == "unfinished":
                raise UserError("its game is unfinished; finish it first")
            return _rename(path, "kept")

    def rename_player(self, result: Result) -> None:
        """Put a result's name in its replay. If the disk refuses, the old name stays."""
        if path := self.path_of(result):
            with suppress(UserError, OSError):
                with _claimed(path) as file:
                    parts = [
                        _with_name(frame, result.name) for frame, _ in frames.read_frames(file)
                    ]
                # Rewriting a damaged file would drop all that follows the damage.
                if parts and isinstance(parts[-1], frames.End):
                    write_atomically(path, frames.OPENING + b"".join(map(frames.encode, parts)))

    def delete(self, path: Path) -> None:
        """Raises UserError."""
        with _claimed(path):
            pass
        with naming_file(path):
            path.unlink()

    def prune(self) -> None:
        """Delete the unranked replays that are neither among the newest nor recent."""
        oldest = time.time() - KEEP_DAYS * 24 * 60 * 60
        for kind in ("unranked", "unfinished"):
            for date, path in self._files(_ENDINGS[kind])[KEEP_NEWEST:]:
                if date < oldest:
                    with suppress(UserError):
                        self.delete(path)

    def _writer(self, path: Path, file: BinaryIO | None = None) -> ReplayWriter:
        self._lost += sum(writer.unsaved for writer in self._writers if writer.closed)
        self._writers = [writer for writer in self._writers if not writer.closed]
        self._writers.append(ReplayWriter(path, self._notify, file))
        return self._writers[-1]

    def _files(self, ending: str) -> list[tuple[float, Path]]:
        found = []
        with suppress(OSError):
            for path in self.folder.glob(f"*{ending}"):
                with suppress(OSError):
                    found.append((path.stat().st_mtime, path))
        return sorted(found, key=lambda pair: (pair[0], pair[1].name), reverse=True)


def id_of(path: Path) -> str:
    return path.name.removesuffix(_ENDINGS[_kind(path)])


def _with_name(frame: frames.Frame, name: str) -> frames.Frame:
    if isinstance(frame, frames.BoardAdded):
        return replace(frame, name=name)
    return replace(frame, names=(name,)) if isinstance(frame, frames.End) else frame


def _kind(path: Path) -> Kind:
    return next((kind for kind, ending in _ENDINGS.items() if path.name.endswith(ending)), "kept")


def _rename(path: Path, kind: Kind) -> Path:
    target = path.with_name(id_of(path) + _ENDINGS[kind])
    if target != path and target.exists():
        raise UserError(f"{target.name} is in the way; move one of the two")
    return path.rename(target)


def _file_away(path: Path, ranked: bool) -> Path:
    try:
        return _rename(path, "kept" if ranked else "unranked")
    except (OSError, UserError):
        # It was never written, or `unfinished` will try again.
        return path


@contextmanager
def _claimed(path: Path) -> Iterator[BinaryIO]:
    """Open and hold the file. Raises UserError if a running game has it."""
    with naming_file(path):
        open_replay(path).close()
        with path.open("rb", buffering=0) as file:
            if not claim(file):
                raise UserError("it is being played; quit that game first")
            yield file


def _listed(path: Path, changed: float) -> Listed:
    kind = _kind(path)
    try:
        with naming_file(path), open_replay(path) as file:
            header = read_header(frames.read_frames(file))
            mode = printable(header.table.mode) if header.table else ""
            about = path, kind, printable(header.title), header.date, mode
            if end := frames.read_end(file):
                names = tuple(map(clean_name, end.names))
                figure = printable(end.figure)
                if header.table and not figure and not end.fault:
                    figure = figure_text(header.table, end.ranked_by, end.ticks)
                return Listed(*about, names, end.ticks, figure, printable(end.fault))
            replay = parse_replay(file, path)
            problem = "" if kind == "unfinished" else "cut off"
            if not problem and file.seek(0, os.SEEK_END) > replay.size:
                problem = f"damaged after {clock(replay.ticks)}, so it can only go on from there"
            return Listed(*about, replay.names, replay.ticks, problem=problem)
    except UserError as error:
        return Listed(path, kind, printable(id_of(path)), int(changed), problem=str(error))
