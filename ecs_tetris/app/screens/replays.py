"""The list of replays, and what can be done with one."""

from collections.abc import Sequence
from functools import partial

from ecs_tetris.app.screens.scores import day
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.engine import clock
from ecs_tetris.storage import Listed

_KINDS = {
    "kept": "Kept for good.",
    "unranked": "Unranked, so it will make way for newer ones unless you keep it.",
    "unfinished": "Unfinished: you can continue it.",
}


class ReplayList(MenuScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.uncover()

    def uncover(self) -> None:
        self._listed = self.app.store.replays.all()
        self._items = [
            Button(each.title, partial(self._open, each), day(each.date, "%Y-%m-%d %H:%M"))
            for each in self._listed
        ]

    def items(self) -> Sequence[Item]:
        return self._items

    def page(self) -> Page:
        if not self._listed:
            return Page("Replays", content=("Every game that you play will be here.",))
        shown = self._listed[min(self.menu.selected, len(self._listed) - 1)]
        return Page("Replays", content=_details(shown))

    def _open(self, listed: Listed) -> None:
        self.app.push(OneReplay(self.app, listed))


class OneReplay(MenuScreen):
    def __init__(self, app: Shell, listed: Listed) -> None:
        super().__init__(app)
        self._listed = listed
        self._deleting = False

    def items(self) -> Sequence[Item]:
        app, listed = self.app, self._listed
        if self._deleting:
            return [Button("Delete it for good", self._delete)]
        items = [Button("Watch", lambda: app.replace(routes.Watch(listed.path)))]
        if listed.kind == "unfinished":
            items.append(Button("Continue", lambda: app.replace(routes.Continue(listed))))
        if listed.kind == "unranked":
            items.append(Button("Keep", self._keep))
        return [*items, Button("Delete", self._ask)]

    def page(self) -> Page:
        listed = self._listed
        title = "Delete this replay?" if self._deleting else listed.title
        return Page(title, content=(*_details(listed), str(listed.path)))

    def _keep(self) -> None:
        self.app.store.replays.keep(self._listed.path)
        self.back()

    def _ask(self) -> None:
        self._deleting = True
        self.menu.selected = 1

    def _delete(self) -> None:
        self.app.store.replays.delete(self._listed.path)
        self.back()


def _details(listed: Listed) -> tuple[str | Table, ...]:
    facts = {
        "Played by": ", ".join(listed.names),
        "Result": listed.figure,
        "Length": clock(listed.ticks),
        "Date": day(listed.date, "%Y-%m-%d %H:%M"),
    }
    rows = tuple((label, value) for label, value in facts.items() if value)
    return Table(rows, align="<>", title=listed.title), listed.problem or _KINDS[listed.kind]
