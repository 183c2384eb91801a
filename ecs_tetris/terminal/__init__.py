"""The terminal feeds the application input and time, and paints its scenes with blessed."""

import os
import sys

from ecs_tetris.app.ui.contract import Application
from ecs_tetris.engine import UserError

__all__ = ["NoTerminal", "run"]


class NoTerminal(UserError):
    """There is no terminal here that can show the game."""


def run(app: Application) -> None:
    """Shows the application until it finishes or is told to stop, then closes it.

    Raises NoTerminal first, with the application untouched, if there is nowhere to play.
    """
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise NoTerminal(
            "input and output must both be a terminal; run it without a pipe or redirection "
            '(over SSH, with "ssh -t")'
        )
    if os.environ.get("TERM") in ("dumb", "unknown"):
        raise NoTerminal(
            f'a terminal of type "{os.environ["TERM"]}" cannot move its cursor; '
            "use another, or set TERM to its real type, such as xterm-256color"
        )
    # On import, blessed reads how long to wait for a terminal's answers. Its own default is 5 s.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.5")

    from ecs_tetris.terminal.console import Console
    from ecs_tetris.terminal.loop import Loop

    Loop(app, Console()).run()
