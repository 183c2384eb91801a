"""Converts a TETR.IO replay a little at each frame, then reports on it and offers to watch it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Item, review_button
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Page, Row, Scene, Table
from ecs_tetris.app.ui.screen import TITLE, MenuScreen, Screen, Shell
from ecs_tetris.formats import tetrio
from ecs_tetris.storage import Imported, import_replay
from ecs_tetris.text import printable
from ecs_tetris.work import work_for

_SLICE_SECONDS = 0.03
_HEADINGS = ("Round", "Player", "Pieces", "Lines", "Attack", "Check")


class ImportingReplay(Screen):
    def __init__(self, app: Shell, path: Path, document: tetrio.Document) -> None:
        super().__init__(app)
        self.menu: Menu = Menu(app, lambda: [Button("Stop", app.pop)], app.pop)
        self._name = printable(path.name)
        self._steps = import_replay(path, document, app.store.replays.folder)
        self._done = 0.0

    def advance(self, now: float) -> float:
        try:
            self._done = work_for(_SLICE_SECONDS, self._steps)
        except StopIteration as finished:
            self.app.replace(ImportReport(self.app, self._name, finished.value))
        return now

    def scene(self) -> Scene:
        page = self.menu.fill(Page("Importing", subtitle=self._name, style="dialog"))
        bar = Row("Progress", f"{self._done:.0%}", fraction=self._done, enabled=False)
        return Scene(TITLE, page=replace(page, rows=(*page.rows, bar)))

    def close(self) -> None:
        self._steps.close()


class ImportReport(MenuScreen):
    noun = "report"

    def __init__(self, app: Shell, name: str, imported: Imported) -> None:
        super().__init__(app)
        self._name, self._imported = name, imported

    def items(self) -> Sequence[Item]:
        app, path = self.app, self._imported.path
        return [
            Button("Watch", lambda: app.push(routes.Watch(path)), note="It is also under Replays"),
            review_button(lambda: app.push(routes.Review(path))),
        ]

    def page(self) -> Page:
        imported = self._imported
        rows = tuple(
            (
                str(game.round),
                f"{game.name} (won)" if game.won else game.name,
                *map(str, (game.pieces, game.lines, game.attack)),
                "exact" if game.exact else "INEXACT",
            )
            for game in imported.games
        )
        verdict = [f"In {problem}." for problem in imported.problems] or [
            "Pieces, lines and attack are as the file states."
        ]
        table = Table(rows, _HEADINGS, align="><>>><")
        return Page(imported.title, subtitle=self._name, content=(*verdict, table))
