"""`ecs-tetris mods`: lists, starts, checks and tests mods."""

import argparse
from pathlib import Path

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.columns import print_columns
from ecs_tetris.cli.common.subcommands import add_subcommands
from ecs_tetris.cli.mods.check import check
from ecs_tetris.cli.mods.new import new
from ecs_tetris.cli.mods.run_tests import run_tests
from ecs_tetris.config.user_file import UserHeader
from ecs_tetris.engine import UserError
from ecs_tetris.mods import Catalogue, ModSource
from ecs_tetris.settings.files import plain, read_toml
from ecs_tetris.settings.layers import from_document
from ecs_tetris.settings.paths import config_file, mods_folder


def configure(parser: argparse.ArgumentParser) -> None:
    commands = add_subcommands(
        parser,
        {
            "list": (_list, "list the mods at hand, without running any"),
            "new": (new, "write a small mod and its tests, to build on"),
            "check": (check, "play a mod at random, and see that it always does the same"),
            "test": (run_tests, "run a mod's tests"),
        },
    )
    commands["new"].add_argument("name", metavar="NAME")
    commands["new"].add_argument("--dir", type=Path, help="where to write; your mods folder if not")
    commands["test"].add_argument("name", metavar="NAME_OR_PATH")
    commands["test"].add_argument(
        "options", nargs=argparse.REMAINDER, help="for pytest, such as -k NAME"
    )
    checking = commands["check"]
    checking.add_argument("name", metavar="NAME_OR_PATH")
    checking.add_argument("--mode", help="the mode to play it in")
    checking.add_argument("--ticks", type=int, default=2000, metavar="N", help="how long to play")
    checking.add_argument("--seed", type=options.seed, default=1, metavar="N", help="other input")


def run(args: argparse.Namespace) -> int:
    status: int = args.subcommand(args)
    return status


def _list(args: argparse.Namespace) -> int:
    enabled = _enabled(args.config or config_file())
    rows = [
        (source.name, source.origin, "yes" if plain(source.name) in enabled else "", _about(source))
        for source in Catalogue(args.mod).sources()
    ]
    print_columns([("MOD", "FROM", "ON", "ABOUT"), *rows])
    print(f"\nYour own mods go in {mods_folder()}")
    print('Switch one on with --mod NAME, or with mods = ["NAME"] in your config.')
    return 0


def _enabled(path: Path) -> set[str]:
    """Return the mods that the config adds to every mode. Loading the config would run them."""
    try:
        return set(map(plain, from_document(read_toml(path)).take(UserHeader).get("mods", ())))
    except UserError:
        return set()


def _about(source: ModSource) -> str:
    modes = ", ".join(path.stem for path in source.modes)
    return f"{source.description} Modes: {modes}".strip() if modes else source.description
