"""Commands of two words, such as `mods list`."""

import argparse
from collections.abc import Callable, Mapping

from ecs_tetris.cli.common import options

Run = Callable[[argparse.Namespace], int]


def add_subcommands(
    parser: argparse.ArgumentParser, commands: Mapping[str, tuple[Run, str]]
) -> dict[str, argparse.ArgumentParser]:
    """Add a parser for each subcommand. The chosen one's function arrives as `args.subcommand`."""
    options.add_config(parser)
    group = parser.add_subparsers(required=True, title="commands")
    parsers = {}
    for name, (run, about) in commands.items():
        parsers[name] = inner = group.add_parser(name, help=about, description=about.capitalize())
        options.add_config(inner)
        for action in inner._actions:
            # A default here would wipe out the same option given before the second word.
            action.default = argparse.SUPPRESS
        inner.set_defaults(subcommand=run)
    return parsers
