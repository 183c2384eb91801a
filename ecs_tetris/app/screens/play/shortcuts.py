"""What the application's own keys do in a game: pause, restart, quit and the modder's tools."""

from typing import TYPE_CHECKING

from ecs_tetris.app.screens.play import dialogs, reloading
from ecs_tetris.app.screens.play.inspector import Inspector

if TYPE_CHECKING:
    from ecs_tetris.app.screens.play.screen import Play


def obey(play: "Play", action: str | None) -> bool:
    """Returns whether the action meant anything at this moment."""
    inspector = play.inspector
    match action:
        case "restart" | "quit" if play.seats.sharing and not play.menu:
            # With two at one keyboard, a slip of one's hand must not end the other's game.
            pass
        case "restart":
            play.restart()
        case "quit":
            play.app.pop() if play.ended else dialogs.confirm_quit(play)
        case "pause" if inspector and inspector.frozen and play.running:
            inspector.frozen = False
            play.clock.stop()
        case "pause" if not play.ended:
            play.resume() if play.menu else play.pause()
        case "reload":
            reloading.reload(play)
        case "inspect":
            play.inspector = None if inspector else Inspector()
            play.clock.stop()
        case "step" if inspector and play.running:
            inspector.frozen = True
            if play.recording:
                play.recording.unrank("inspector")
            play.run(1)
        case _:
            return False
    return True
