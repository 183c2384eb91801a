"""The ways to get better at the game."""

from collections.abc import Sequence

from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Item, tile
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.app.ui.screen import MenuScreen
from ecs_tetris.play.seats import Start


class Learn(MenuScreen):
    back_form = "chip"

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            tile(
                "Practice",
                lambda: self._practise({}),
                "No gravity. Undo, paint the board or ask for a hint",
                "green",
                "...T..../..TTT.../......../JJ....../JtttSSOO/JLtSSIOO",
            ),
            tile(
                "Finesse",
                lambda: self._practise({"finesse_retry.enabled": True}),
                "A piece comes back until you place it in the fewest keys",
                "purple",
                "....L.../..LLL.../......../......../..l...../lll...OO",
            ),
            tile(
                "Help",
                lambda: app.push(routes.Help(app.config)),
                "Your keys, and what each clear is worth",
                "orange",
                "..LLLL../.....L../...OOO../...O..../......../...W....",
            ),
        ]

    def page(self) -> Page:
        return Page("Learn", style="tiles")

    def _practise(self, changes: dict[str, object]) -> None:
        configuration = self.app.configuration
        config = configuration.varied(configuration.for_mode("practice"), changes)
        self.app.push(routes.Play(config, Start()))
