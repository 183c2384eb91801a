"""`ecs-tetris modes`: lists the modes, without running any mod's code."""

import argparse

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.columns import print_columns
from ecs_tetris.cli.common.output import warn
from ecs_tetris.config import LoadedMode, Modes
from ecs_tetris.engine import assets
from ecs_tetris.mods import Catalogue
from ecs_tetris.settings.paths import modes_folder


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)


def run(args: argparse.Namespace) -> int:
    modes, faults = Modes(Catalogue(args.mod)).all()
    rows = [(mode.name, _origin(mode), mode.header.description or mode.title) for mode in modes]
    print_columns([("MODE", "FROM", "ABOUT"), *rows])
    print(f"\nYour own modes go in {modes_folder()}")
    warn(*faults)
    return 0


def _origin(mode: LoadedMode) -> str:
    folder = mode.path.parent
    origin = {assets() / "modes": "shipped", modes_folder(): "user"}.get(folder)
    # The path of a mode that is declared in code lies under its mod's file.
    lone_file = folder.suffix == ".py" and folder.stem != "__init__"
    origin = origin or f"mod {folder.stem if lone_file else folder.parent.name}"
    return f"{origin}, to extend" if mode.header.preset else origin
