"""The main menu."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Item, tile
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.pictures import SUN
from ecs_tetris.app.ui.scene import Page, Scene
from ecs_tetris.app.ui.screen import TITLE, Screen, Shell
from ecs_tetris.engine import clock

if TYPE_CHECKING:
    from ecs_tetris.app.screens.demo import Demo
    from ecs_tetris.storage import Listed

_SOLO = "......I/......I/......I/......I/T....../TTSS.Li/TSSLLLi/JJJZZOi/GGJGZZi"
PICTURES: dict[type[routes.Route], str] = {
    routes.Scores: "OOOOOOO/O.OOO.O/.OOOOO./..OOO../...O.../...O.../.LLLLL.",
    routes.Replays: "SS...../SSSS.../SSSSSS./SSSSSSS/SSSSSS./SSSS.../SS.....",
    routes.Import: "...I.../...I.../.IIIII./..III../J..I..J/J.....J/JJJJJJJ",
    routes.Mods: "...T.../.TTTTT./.TT.TT./TT...TT/.TT.TT./.TTTTT./...T...",
    routes.Help: "..OOO../.O...O./.....O./...OO../...O.../......./...L...",
    routes.About: "...W.../......./..II.../...I.../...I.../...I.../..III..",
}
"""The pages behind the chips with these routes show these pictures."""
_DEMO_SECONDS = 1.5
"""The bot starts to play this long after the title shows, so that it delays no quick start."""


class Home(Screen):
    leisurely = True

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.menu: Menu = Menu(app, self._items)
        self._unfinished: Listed | None = None
        self._daily = "A new game every day"
        self._searched = False
        self._name = ""
        self._demo: Demo | None = None
        self._demo_at = app.now + _DEMO_SECONDS

    def advance(self, now: float) -> float:
        if not self._searched:
            # The first frame does not wait for the disk.
            if not self.app.shown:
                return now
            self._searched = True
            # The scores may have been deleted since, and the person with them.
            if self.app.store.person not in (present := self.app.store.people.present()):
                self.app.choose_person(next(iter(present), ""))
            self._name = self.app.player_name()
            self._unfinished = next(iter(self.app.store.replays.unfinished()), None)
            self._daily = _daily_standing(self.app)
        return min(super().advance(now), self._play_demo(now))

    def _play_demo(self, now: float) -> float:
        if not self.app.animated:
            return math.inf
        if now < self._demo_at:
            return self._demo_at
        if not self._demo:
            from ecs_tetris.app.screens.demo import Demo

            self._demo = Demo(_SOLO)
        return self._demo.advance(now)

    def close(self) -> None:
        if self._demo:
            self._demo.close()

    def uncover(self) -> None:
        self._searched = False

    def scene(self) -> Scene:
        return Scene(TITLE, page=self.menu.fill(Page(TITLE, style="home")))

    def _items(self) -> Sequence[Item]:
        app, left = self.app, self._unfinished

        def link(label: str, route: routes.Route, note: str, letter: str = "") -> Button:
            act, picture = partial(app.push, route), PICTURES.get(type(route), "")
            return Button(label, act, note=note, form="chip", letter=letter, picture=picture)

        return [
            tile(
                "Solo",
                lambda: app.push(routes.Modes()),
                "Marathon, Sprint and many more",
                "cyan",
                self._demo.picture if self._demo else _SOLO,
                letter="P",
            ),
            tile(
                "Versus",
                lambda: app.push(routes.Versus()),
                "Play a friend or a bot",
                "red",
                "....ZZ./.....ZZ/....OOL/.T..OOL/TTT.GLL/J...G.G/JSS.GG./SSJ..GG",
                letter="V",
            ),
            tile(
                "Learn",
                lambda: app.push(routes.Learn()),
                "Lessons, puzzles and practice",
                "green",
                "..TTT../...T.../......./......./JJ...../JtttSSL/JZtSSLL/GG.GGGG",
            ),
            tile(
                "Daily",
                lambda: app.push(routes.Daily()),
                self._daily,
                "yellow",
                SUN,
            ),
            Button(
                "Continue",
                lambda: app.push(routes.Continue(left)) if left else None,
                enabled=left is not None,
                letter="C",
                form="chip",
                note=_describe(left) if left else "There is no game to continue",
            ),
            link("Progress", routes.Progress(), "Graphs, medals and what to try next"),
            link("High scores", routes.Scores(), "Records and totals", "H"),
            link("Replays", routes.Replays(), "Watch any game again", "R"),
            link("Import", routes.Import(), "Settings and replays from TETR.IO"),
            link("Settings", routes.Settings(app.config), "Keys, look, sound and rules", "S"),
            link("Mods", routes.Mods(), "Switch mods on and off", "O"),
            link("Help", routes.Help(app.config), "Keys and scoring", "E"),
            link("About", routes.About(), "Version, licence and your files", "A"),
            Button("Quit", app.pop, form="chip", letter="Q"),
            Button(
                "Who",
                lambda: app.push(routes.People()),
                self._name,
                form="corner",
                note="Each person in a household can have their own progress, keys and handling",
            ),
        ]


def _daily_standing(app: Shell) -> str:
    from ecs_tetris.app.screens.daily.diary import standing

    return standing(app.store.progress)


def _describe(game: "Listed") -> str:
    return f"{game.title}, {game.problem or f'at {clock(game.ticks)}'}"
