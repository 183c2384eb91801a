"""`ecs-tetris config`: checks, shows and starts the config file."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from ecs_tetris.app.ui.choices import read_choices
from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.output import warn
from ecs_tetris.cli.common.subcommands import add_subcommands
from ecs_tetris.cli.config.check import check
from ecs_tetris.config import Config, Request
from ecs_tetris.config.reference.schema import config_schema, mode_schema
from ecs_tetris.config.reference.sections import Section, sections, shipped_mods
from ecs_tetris.config.reference.template import template
from ecs_tetris.engine import UserError
from ecs_tetris.settings.keys import SHARERS
from ecs_tetris.settings.paths import config_file
from ecs_tetris.settings.values import declared, show


def configure(parser: argparse.ArgumentParser) -> None:
    commands = add_subcommands(
        parser,
        {
            "check": (check, "find the faults in a config or mode file; yours by default"),
            "show": (_show, "print the settings in force, and where each was set"),
            "init": (_init, "write a config file that explains every setting"),
            "path": (_path, "print where the config file is"),
            "schema": (_schema, "print a JSON Schema, for your editor"),
        },
    )
    commands["check"].add_argument("file", nargs="?", type=Path, metavar="FILE")
    options.add_mode(commands["show"])
    options.add_start(commands["show"], position=False)
    commands["show"].add_argument("--json", action="store_true", help="print them as JSON")
    commands["schema"].add_argument("--modes", action="store_true", help="that of mode files")


def run(args: argparse.Namespace) -> int:
    status: int = args.subcommand(args)
    return status


def _path(args: argparse.Namespace) -> int:
    print(args.config or config_file())
    return 0


def _init(args: argparse.Namespace) -> int:
    path = args.config or config_file()
    text = template(_sections(replace(options.request_from(args), file=None)))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        if path.is_file():
            raise UserError(
                f"{path} is there already, and is left as it is; "
                "move it away, or give --config another name"
            ) from None
        raise UserError(f"{path}: not written ({error.strerror}); check its folder") from error
    print(f"Wrote {path}")
    return 0


def _schema(args: argparse.Namespace) -> int:
    schema = mode_schema if args.modes else config_schema
    print(json.dumps(schema(_sections(options.request_from(args))), indent=2))
    return 0


def _sections(request: Request) -> list[Section]:
    enabled = options.load_and_warn(request).rules.mods
    return sections([*shipped_mods(), *enabled])


def _show(args: argparse.Namespace) -> int:
    person = read_choices().person
    config = options.load_and_warn(replace(options.request_from(args), person=person))
    mods = [mod.name for mod in config.rules.mods[1:]]
    if args.json:
        nested: dict[str, Any] = {"mods": mods}
        for table in config.tables:
            inner = nested
            for part in table.split("."):
                inner = inner.setdefault(part, {})
            inner.update({name: _value(config, key) for name, key in _keys(config, table).items()})
        print(json.dumps(msgspec.to_builtins(nested)))
        warn(*(f"{key}: {_origin(config, key)}" for key in config.overridden))
        return 0
    print(f"# In force for {show(config.mode.name)}\nmods = {show(mods)}")
    for table in config.tables:
        print(f"\n[{table}]")
        for name, key in _keys(config, table).items():
            line = f"{name} = {show(_value(config, key))}"
            print(f"{line:<38}  # {_origin(config, key)}")
    return 0


def _keys(config: Config, table: str) -> dict[str, str]:
    """Return the key that decides each setting of a table. A sharer falls back on `[handling]`."""
    keys = {name: f"{table}.{name}" for name in declared(type(config.tables[table]))}
    if table not in [f"{who}.handling" for who in SHARERS]:
        return keys
    own = {*config.origins, *config.overridden}
    return {name: key if key in own else f"handling.{name}" for name, key in keys.items()}


def _value(config: Config, key: str) -> object:
    table, _, name = key.rpartition(".")
    if table.endswith(".handling") and key not in config.origins:
        table = "handling"
    return getattr(config.tables[table], name)


def _origin(config: Config, key: str) -> str:
    origin = config.origins.get(key, "default")
    if key in config.overridden:
        return f"{origin}; locked by the mode, which overrides {config.overridden[key]}"
    return f"{origin}; locked by the mode" if key in config.locked else origin
