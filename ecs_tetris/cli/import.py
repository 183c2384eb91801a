"""`ecs-tetris import`: bring in files from TETR.IO. Their content says what kind they are."""

import argparse
import json
import sys
from pathlib import Path

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.progress import run_with_progress
from ecs_tetris.cli.import_settings import import_settings
from ecs_tetris.engine import UserError
from ecs_tetris.formats import tetrio
from ecs_tetris.storage import Store, import_replay
from ecs_tetris.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help=".ttr or .ttrm replays, or .ttc settings",
    )
    options.add_config(parser)
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="write the replay here, not in replays/"
    )
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: argparse.Namespace) -> int:
    if len(args.files) == 1:
        return _import(args, *args.files)
    if args.output:
        raise UserError("--output names one replay; give one file, or leave it out")
    status = 0
    for file in args.files:
        try:
            status = max(status, _import(args, file))
        except UserError as error:
            print(f"ecs-tetris: {printable(str(error))}", file=sys.stderr)
            status = 2
    return status


def _import(args: argparse.Namespace, file: Path) -> int:
    document = tetrio.read_document(file)
    if tetrio.is_replay(document):
        return _replay(args, file, document)
    if not tetrio.is_settings(document):
        raise UserError(
            f"{file}: it holds neither settings nor a replay; "
            "give a .ttc, .ttr or .ttrm file from TETR.IO"
        )
    if args.output:
        raise UserError("--output is for replays; use --config to put settings in another file")
    return import_settings(tetrio.parse_settings(document), options.request_from(args), args.json)


def _replay(args: argparse.Namespace, file: Path, document: tetrio.Document) -> int:
    if args.set or args.mod:
        raise UserError("a replay carries its own rules; leave out --set and --mod to import it")
    steps = import_replay(file, document, Store().replays.folder, args.output)
    imported = run_with_progress("Importing", steps)
    if args.json:
        print(json.dumps({"replay": str(imported.path)}))
    else:
        rounds = f", {imported.rounds} rounds" if imported.rounds > 1 else ""
        print(f"{imported.title}{rounds}: saved as {imported.path}")
        if not imported.problems:
            print("Its pieces, lines and attack are as the file states.")
    where = f"{printable(str(file))}: " if len(args.files) > 1 else ""
    for problem in imported.problems:
        print(f"ecs-tetris: {where}{problem}", file=sys.stderr)
    return 1 if imported.problems else 0
