"""The options that several commands share, and what they mean."""

import argparse
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from components import Position
from ecs_tetris.cli.common.output import warn
from ecs_tetris.config import DEFAULT_MODE, Config, Modes, Request, load
from ecs_tetris.engine import UserError
from ecs_tetris.formats import fumen
from ecs_tetris.game import board_rows
from ecs_tetris.mods import Catalogue
from ecs_tetris.settings.files import read_text
from ecs_tetris.settings.limits import parse_shallow

if TYPE_CHECKING:
    from ecs_tetris.puzzles.packs import Puzzle

MAX_SEED = 2**63 - 1
NO_CONFIG = Path(os.devnull)
"""An empty config file, to stand in for the user's."""


def add_mode(parser: argparse.ArgumentParser, default: str | None = DEFAULT_MODE) -> None:
    about = "a mode's name or TOML file" + (f" (default: {default})" if default else "")
    parser.add_argument("mode", nargs="?", metavar="MODE", help=about)
    parser.set_defaults(default_mode=default)


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="use this config file")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="TABLE.KEY=VALUE",
        help="change a setting (repeatable)",
    )
    parser.add_argument(
        "--mod", action="append", default=[], metavar="NAME_OR_PATH", help="add a mod (repeatable)"
    )


def add_start(parser: argparse.ArgumentParser, *, position: bool = True) -> None:
    parser.add_argument("--seed", type=seed, metavar="N", help="fixes the order of the pieces")
    parser.add_argument("-l", "--level", type=int, metavar="N", help="the level to start at")
    parser.add_argument(
        "-n",
        "--filled-lines",
        type=int,
        metavar="N",
        help="start with rows that have one hole each",
    )
    if position:
        parser.add_argument("--board", help="rows of text split by /, a file of rows, or a fumen")
        parser.add_argument("--queue", default="", metavar="LETTERS", help="the first pieces")
        parser.add_argument("--hold", metavar="LETTER", help="the piece that starts in hold")


def add_puzzle(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--puzzle", metavar="NAME", help="a lesson, puzzle or opener that `puzzles` lists"
    )


def puzzle_from(args: argparse.Namespace, *unsuited: str) -> "Puzzle | None":
    """Return the puzzle, if one is named. It goes with no mode, position or `unsuited` option."""
    if args.puzzle is None:
        return None
    for name in ("mode", "board", "queue", "hold", "filled_lines", *unsuited):
        if getattr(args, name):
            given = "the mode" if name == "mode" else f"--{name.replace('_', '-')}"
            raise UserError(f"a puzzle sets up its own game; leave out {given} or --puzzle")
    from ecs_tetris.puzzles.packs import find_puzzle

    return find_puzzle(args.puzzle)


def add_bot(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--bot",
        metavar="1..12",
        help="a bot takes your seat: a level, a rival, or a name in [bots]",
    )
    group.add_argument(
        "--bot-command", metavar="CMD", help="a Tetris Bot Protocol bot takes your seat"
    )


def between(least: int, most: int) -> Callable[[str], int]:
    """Return an option's type for a whole number in that range."""

    def number(text: str) -> int:
        if not least <= (value := int(text)) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return value

    return number


def seed(text: str) -> int:
    if abs(number := int(text)) > MAX_SEED:
        raise argparse.ArgumentTypeError(f"must be at most {MAX_SEED}")
    return number


def request_from(args: argparse.Namespace) -> Request:
    settings = dict(map(_assignment, args.set))
    if getattr(args, "level", None) is not None:
        settings["level.start"] = args.level
    if getattr(args, "filled_lines", None) is not None:
        settings["playfield.filled_lines"] = args.filled_lines
    return Request(_mode_from(args), tuple(args.mod), settings, args.config)


def _mode_from(args: argparse.Namespace) -> str:
    """With no mode named, a mod that declares one plays in that, in place of a marathon."""
    default = getattr(args, "default_mode", None)
    own = Modes(Catalogue(args.mod)).declared_by(args.mod) if default == DEFAULT_MODE else []
    return getattr(args, "mode", None) or next(iter(own), default or DEFAULT_MODE)


def load_and_warn(request: Request) -> Config:
    """Load the config, and print its problems and notices on standard error."""
    config = load(request)
    warn(*config.problems, *config.notices)
    return config


def position_from(args: argparse.Namespace) -> Position:
    position = Position() if args.board is None else read_position(_board_text(args.board))
    return replace(position, queue=args.queue or position.queue, hold=args.hold or position.hold)


def pages_from(args: argparse.Namespace) -> Sequence[fumen.Page]:
    """Return all the pages, if `--board` is a fumen."""
    text = _board_text(args.board or "")
    return fumen.decode(text) if fumen.is_fumen(text) else ()


def read_position(text: str) -> Position:
    """Read the starting position from rows of text, or from the first page of a fumen."""
    return fumen.decode(text)[0].position() if fumen.is_fumen(text) else Position(board_rows(text))


def _board_text(given: str) -> str:
    if os.path.isfile(given):  # noqa: PTH113 (never raises)
        return read_text(Path(given))
    if given.lower().endswith((".txt", ".board", ".fumen")) and not fumen.is_fumen(given):
        raise UserError(f"{given}: no such file; give --board a file, rows split by /, or a fumen")
    return given


def _assignment(text: str) -> tuple[str, object]:
    key, equals, value = text.partition("=")
    if not equals:
        raise UserError(f'--set needs TABLE.KEY=VALUE, such as handling.das_ms=120, not "{text}"')
    try:
        return key.strip(), parse_shallow(f"value = {value}")["value"]
    except ValueError:
        # A shell has usually eaten the quotes.
        if value.startswith("[") and value.endswith("]"):
            return key.strip(), [item.strip() for item in value[1:-1].split(",")]
        return key.strip(), value
