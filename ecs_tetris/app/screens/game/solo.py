"""What a game on one board adds to the game screen: its results, and its ways to end and leave."""

from functools import partial
from typing import TypeVar

from ecs_tetris.app.screens.game.screen import Dialog, GameScreen
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.play.session import Stage
from ecs_tetris.play.solo import SoloSession

S = TypeVar("S", bound=SoloSession)


class SoloScreen(GameScreen[S]):
    def dialog_for(self, stage: Stage) -> Dialog | None:
        if stage is Stage.RESULTS:
            from ecs_tetris.app.screens.game.results import Results

            return Results(self).dialog()
        return super().dialog_for(stage)

    def game_items(self) -> list[Item]:
        session, items = self.session, super().game_items()
        if (
            session.recording
            and not session.game.over
            and not self.config.mode.ranking.startswith("time")
        ):
            end = partial(self.give_up, "End game", session.finish)
            items.append(Button("End game", end, note="Stop here, with the results so far"))
        return items

    def leaving_items(self) -> list[Item]:
        """Quit goes back to where the game was started from: the menu, or the command line."""
        app = self.app
        note = "You can continue this game from the menu" if self.session.recording else ""
        leave = Button(self.quit_label, app.pop, note=note)
        to_menu = Button("Main menu", lambda: app.replace(routes.Home()), note=note)
        return [to_menu, leave] if app.screens[0] is self else [leave]

    def quit(self) -> None:
        if self.session.ended:
            self.app.pop()
        else:
            resume = self.session.resume
            items = [*reversed(self.leaving_items()), self.continue_button()]
            self.ask(Dialog(lambda: Page("Quit this game?", style="dialog"), lambda: items, resume))
