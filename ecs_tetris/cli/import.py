"""`ecs-tetris import`: bring in files from TETR.IO. Their content says what kind they are."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from ecs_tetris.app.ui.choices import read_choices
from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.columns import print_columns
from ecs_tetris.cli.common.output import warn
from ecs_tetris.cli.common.progress import run_with_progress
from ecs_tetris.config import load, save_settings
from ecs_tetris.config.people import person_file
from ecs_tetris.engine import UserError
from ecs_tetris.formats import tetrio
from ecs_tetris.settings.files import Document
from ecs_tetris.settings.paths import config_file
from ecs_tetris.settings.values import show
from ecs_tetris.storage import Store, import_replay
from ecs_tetris.terminal.layouts import layout_named
from ecs_tetris.text import printable

_ASSUMED_US = "Keys are named as on a US keyboard, and keep their places on any other."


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
            warn(printable(str(error)))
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
    return _settings(args, tetrio.parse_settings(document))


def _settings(args: argparse.Namespace, exported: tetrio.ExportedSettings) -> int:
    request = options.request_from(args)
    file = request.file or config_file()
    person = read_choices().person
    request = replace(request, document=None if file.exists() else Document(file), person=person)
    file = person_file(person) if person else file
    layout: str = load(request).preferences.player.keyboard
    keyboard = layout_named("qwerty" if layout == "auto" else layout, reports_positions=False)
    found = tetrio.compare_settings(exported, replace(request, keyboard=keyboard))
    if layout == "auto" and exported.keys:
        found.notes.append(_ASSUMED_US)
    # The changes come first, so that they can be copied by hand if the file cannot be written.
    if rows := [(each.setting, show(each.old), show(each.new)) for each in found.changes]:
        print_columns([("Setting", "Old", "New"), *rows])
        print()
    for line in (*(f"Warning: {warning}" for warning in found.warnings), *found.notes):
        print(line)
    if found.changes:
        save_settings(found.to_save, file)
    print(f"Saved in {file}." if found.changes else f"Nothing to change in {file}.")
    if args.json:
        print(json.dumps({"changed": found.values}))
    return 0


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
    warn(*(where + problem for problem in imported.problems))
    return 1 if imported.problems else 0
