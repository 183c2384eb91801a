"""A mod that fails in play, and reading the mods again once it is mended."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ecs_tetris.app.screens.play.dialogs import leaving_items
from ecs_tetris.app.ui.items import Button
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.engine import UserError

if TYPE_CHECKING:
    from ecs_tetris.app.screens.play.screen import Play


def reload(play: "Play") -> None:
    """Read the mods and the mode again, and restart the same seed."""
    configuration = play.app.configuration
    try:
        play.config = configuration.reloaded(play.config)
        play.restart(play.game.seed)
    except UserError as error:
        if play.failed:
            tell_fault(play, str(error))
        else:
            configuration.tell(str(error))
    else:
        play.unranked = play.unranked or "seed"
        configuration.tell("Reloaded")


def tell_fault(play: "Play", fault: str, replay: Path | None = None) -> None:
    play.app.configuration.forget_problems()
    words = (fault, f"This replay reproduces it: {replay}") if replay else (fault,)
    again = Button("Load mods again", partial(reload, play), note="Restarts with the same pieces")
    play.ask(
        lambda: Page("A mod has failed", content=words),
        lambda: [again, Button("Restart", play.restart), *leaving_items(play)],
        None,
    )
