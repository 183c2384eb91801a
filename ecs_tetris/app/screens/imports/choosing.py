"""Choosing a file to import, and the screen that each kind of file leads to."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ecs_tetris.app.screens.imports.replay import ImportingReplay
from ecs_tetris.app.screens.imports.settings import ImportSettings
from ecs_tetris.app.screens.scores import day
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.files import LONGEST_PATH, SUFFIXES, TETRIO_SUFFIXES, can_open, typed_paths
from ecs_tetris.app.ui.items import Button, Entry, Heading, Item
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Screen, Shell
from ecs_tetris.engine import UserError
from ecs_tetris.formats import tetrio
from ecs_tetris.play.keys import Key
from ecs_tetris.settings.paths import downloads_folder
from ecs_tetris.text import printable

_MOST_FILES = 100
_LOOK_SECONDS = 2.0
"""The folder is listed this often, so that a download shows when it arrives."""
_KINDS = Table(
    ((".ttc", "Handling and keys"), (".ttr", "A solo game"), (".ttrm", "A match")),
    title="From TETR.IO",
)


def open_files(app: Shell, paths: Sequence[Path]) -> Screen:
    """Return the screen for one file, or a list to choose from for a folder or several files."""
    path = paths[0]
    if len(paths) > 1:
        return ChooseFile(app, paths=paths)
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return ChooseFile(app, folder=path)
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        raise UserError(f"{printable(str(path)):.200}: no such file; check the path")
    if not can_open(path):
        kinds = ", ".join(SUFFIXES)
        raise UserError(
            f"{printable(path.name)}: not a file that can be opened; give one of {kinds}"
        )
    if path.suffix.lower() not in TETRIO_SUFFIXES:
        return app.open(routes.Watch(path))
    document = tetrio.read_document(path)
    if tetrio.is_replay(document):
        return ImportingReplay(app, path, document)
    if tetrio.is_settings(document):
        return ImportSettings(app, path, tetrio.parse_settings(document))
    raise UserError(f"{path}: it holds neither settings nor a replay; is it the right file?")


class ChooseFile(MenuScreen):
    """Lists the given files, or else TETR.IO's files in a folder: Downloads, by default."""

    def __init__(self, app: Shell, folder: Path | None = None, paths: Sequence[Path] = ()) -> None:
        super().__init__(app)
        self._folder, self._given = folder or downloads_folder(), paths
        self._typed = ""
        self._files = self._look()
        self._look_at = app.now + _LOOK_SECONDS
        if self._files:
            self.menu.selected = 1

    def items(self) -> Sequence[Item]:
        note = "Type or paste the path of a file or a folder"
        items: list[Item] = [Entry("Path", self._typed, self._open_typed, LONGEST_PATH, note=note)]
        if self._files:
            items.append(Heading("Files" if self._given else printable(self._folder.name)))
        for date, path in self._files:
            act = partial(self.app.push, routes.Open([path]))
            when = day(date, "%Y-%m-%d %H:%M")
            items.append(Button(printable(path.name), act, when, note=printable(str(path))))
        return items

    def page(self) -> Page:
        content: list[str | Table] = [_KINDS, "You can also drop a file on this window."]
        if not self._files:
            where = "among those" if self._given else f"in {printable(str(self._folder))}"
            content.append(f"There is no such file {where}.")
        return Page("Import", content=tuple(content), headline="Bring your games")

    def press(self, key: Key) -> bool:
        if key.pastes and not self.typing:
            self._open_typed(self.app.paste()[:LONGEST_PATH])
            return True
        return super().press(key)

    def advance(self, now: float) -> float:
        if now >= self._look_at:
            self._look_at = now + _LOOK_SECONDS
            self._refresh()
        return min(super().advance(now), self._look_at)

    def _refresh(self) -> None:
        """List the files again, and keep the selection on its row."""
        files, selected = self._look(), self.menu.item
        if files != self._files:
            self._files = files
            labels = [item.label for item in self.items()]
            if selected and selected.label in labels:
                self.menu.selected = labels.index(selected.label)

    def _look(self) -> list[tuple[float, Path]]:
        """Return the files with their dates, newest first."""
        paths, dated = list(self._given), []
        if not paths:
            with suppress(OSError):
                paths = [p for p in self._folder.iterdir() if p.suffix.lower() in TETRIO_SUFFIXES]
        for path in filter(can_open, paths):
            with suppress(OSError):
                if not (path.name.startswith(".") or tetrio.is_font(path)):
                    dated.append((path.stat().st_mtime, path))
        return sorted(dated, reverse=True)[:_MOST_FILES]

    def _open_typed(self, text: str) -> None:
        # A path that fails stays in its row, to be corrected.
        self._typed = printable(text)
        if text.strip():
            self.app.push(routes.Open(typed_paths(text)))
        self._typed = ""
