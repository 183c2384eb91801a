"""Shows the application in the window, or in the terminal."""

import argparse
import sys
from collections.abc import Callable
from contextlib import closing

from ecs_tetris.app.application import App
from ecs_tetris.app.ui.routes import Route
from ecs_tetris.app.ui.screen import Screen
from ecs_tetris.config import Request
from ecs_tetris.engine import UserError


def add_terminal(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--terminal", action="store_true", help="play in this terminal")


def show(
    request: Request,
    first: Callable[[App], Screen | Route],
    *,
    terminal: bool = False,
    any_mode: bool = False,
) -> int:
    """Runs the application from the screen or route that `first` gives. Returns the exit status."""
    with closing(App(request, any_mode=any_mode)) as app:
        app.push(first(app))
        if terminal or not _show_in_window(app):
            from ecs_tetris.terminal import run

            run(app)
    return 0


def _show_in_window(app: App) -> bool:
    from ecs_tetris import window

    try:
        window.run(app)
    except window.NoDisplay as error:
        if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
            raise UserError(
                f"{error}. There is no terminal to play in either; "
                "run it in one, with no pipe or redirection"
            ) from error
        notice = f"Playing in the terminal: {error}"
        print(notice, file=sys.stderr)
        app.notify(notice)
        return False
    return True
