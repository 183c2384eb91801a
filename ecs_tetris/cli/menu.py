"""`ecs-tetris` with no command: opens at the menu."""

import argparse

from ecs_tetris.app.ui import routes
from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.screen import add_terminal, show


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    add_terminal(parser)


def run(args: argparse.Namespace) -> int:
    return show(
        options.request_from(args), lambda _: routes.Home(), terminal=args.terminal, any_mode=True
    )
