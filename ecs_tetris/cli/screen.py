"""Shows the application in the window, or in the terminal."""

import argparse
import sys
from collections.abc import Callable
from contextlib import closing

from ecs_tetris.app.application import App
from ecs_tetris.app.screen import Screen
from ecs_tetris.config import Request


def add_terminal(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--terminal", action="store_true", help="play in this terminal")


def show(request: Request, first: Callable[[App], Screen], *, terminal: bool = False) -> int:
    """Runs the application from the screen that `first` makes. Returns the exit status."""
    with closing(App(request)) as app:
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
            raise
        notice = f"Playing in the terminal: {str(error).partition(', or play in')[0]}"
        print(notice, file=sys.stderr)
        app.notify(notice)
        return False
    return True
