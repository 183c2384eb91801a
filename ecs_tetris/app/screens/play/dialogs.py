"""The dialogs that stop a game on one board."""

from typing import TYPE_CHECKING

from ecs_tetris.app import links
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.scene import Page

if TYPE_CHECKING:
    from ecs_tetris.app.screens.play.screen import Play


def pause_items(play: "Play") -> list[Item]:
    app = play.app
    items: list[Item] = [Button("Continue", play.resume), Button("Restart", play.restart)]
    if play.recording and not play.game.over and play.config.mode.header.ranking != "time":
        items.append(Button("End game", play.finish, note="Stop here, with the results so far"))
    return [
        *items,
        Button("Settings", lambda: app.push(links.settings(app, play.config))),
        Button("Help", lambda: app.push(links.help_page(app, play.config))),
        *leaving_items(play),
    ]


def leaving_items(play: "Play") -> list[Item]:
    """Quit goes back to where the game was started from: the menu, or the command line."""
    app = play.app
    note = "You can continue this game from the menu" if play.recording else ""
    to_menu = Button("Main menu", lambda: app.replace(links.home(app)), note=note)
    return [*[to_menu] * (app.screens[0] is play), Button(play.quit_label, app.pop, note=note)]


def confirm_quit(play: "Play") -> None:
    play.ask(
        lambda: Page("Quit this game?"),
        lambda: [*reversed(leaving_items(play)), Button("Continue", play.resume)],
        play.resume,
    )
