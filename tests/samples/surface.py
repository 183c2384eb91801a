"""Describes all that the game offers to programs, as JSON that a later release is held to.

`python -m tests.samples.surface > tests/samples/surface-N.json` keeps that of a new release.
"""

import argparse
import dataclasses
import enum
import importlib
import inspect
import json

import msgspec

import ecs_tetris.cli
from ecs_tetris import Game

MODULES = ["ecs_tetris", "ecs_tetris.stacking", "ecs_tetris.testing", "components"]
DEEPER = {
    "ecs_tetris.bots": ["BotChoice", "make_bot"],
    "ecs_tetris.terminal": ["run"],
    "systems.mods.practice": ["BoardSet", "PiecesSet", "SquarePainted"],
    "systems.mods.beast.events": None,
    "systems.mods.beast.components": None,
    "systems.mods.beast.walk": ["Walk"],
}
"""What the manual teaches from deeper modules. None stands for every class that one defines."""
SHIPPED_MODES = """beast beast-sparse calm classic coop dig marathon old_school plain practice
    retro sprint tetrio tiny ultra versus zen""".split()  # noqa: SIM905
SHIPPED_MODS = "bombs cascade finesse finesse_retry invisible pentomino tide zone".split()  # noqa: SIM905


def parameters(function):
    """Each parameter as its name, its kind and its default, which is None if it has none."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [
        [p.name, p.kind.name, None if p.default is p.empty else plain(p.default)] for p in found
    ]


def plain(value):
    return "..." if " at 0x" in repr(value) else repr(value)


def describe(value):
    if isinstance(value, type) and issubclass(value, enum.Enum):
        return {"members": {member.name: {"value": repr(member.value)} for member in value}}
    if isinstance(value, type):
        own = [cls for cls in value.__mro__ if cls.__module__.startswith(tuple(MODULES))]
        names = {name for cls in own for name in vars(cls) if not name.startswith("_")}
        members = {name: getattr(value, name) for name in sorted(names)}
        if dataclasses.is_dataclass(value):
            members |= dict.fromkeys(field.name for field in dataclasses.fields(value))
        return {
            "parameters": parameters(value),
            "members": {
                name: {"parameters": parameters(member)} if callable(member) else {}
                for name, member in members.items()
            },
        }
    if inspect.isfunction(value):
        return {"parameters": parameters(value)}
    return {"value": repr(value)} if isinstance(value, int | str | tuple) else {}


def names():
    found = {}
    for name in (*MODULES, *DEEPER):
        module = importlib.import_module(name)
        defined = [k for k, v in vars(module).items() if getattr(v, "__module__", "") == name]
        offered = module.__all__ if name in MODULES else DEEPER[name] or defined
        found |= {f"{name}:{each}": describe(getattr(module, each)) for each in sorted(offered)}
    return found


class _Built(Exception):
    """Carries a command's parser out of `main`, before the command runs."""


def commands():
    """Each command's flags and arguments, with how many values each takes."""

    def stop(parser, *_):
        raise _Built(parser)

    def walk(words, parser):
        flags = found[" ".join(words)] = {}
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for word, inner in action.choices.items():
                    walk([*words, word], inner)
            else:
                place = f"argument {sum(flag.startswith('argument') for flag in flags) + 1}"
                flags.update(dict.fromkeys(action.option_strings or [place], action.nargs))

    found = {}
    parse, argparse.ArgumentParser.parse_args = argparse.ArgumentParser.parse_args, stop
    try:
        for words in ([], *([name] for name in ecs_tetris.cli.COMMANDS)):
            try:
                ecs_tetris.cli.main([*words, "--debug"])
            except _Built as built:
                walk(["ecs-tetris", *words], built.args[0])
    finally:
        argparse.ArgumentParser.parse_args = parse
    return found


def game(name):
    """The systems, commands, state keys and settings of a mode, or of a marathon with a mod."""
    mode, mods = (name, []) if name in SHIPPED_MODES else ("marathon", [name])
    with Game(mode, mods=mods, seed=1) as played:
        rules = played.rules
        return {
            "systems": [place.name for place in rules.schedule],
            "commands": sorted(rules.commands),
            "state": sorted(played.state()),
            "settings": sorted(
                f"{table}.{field.name}"
                for table, values in rules.tables.items()
                for field in msgspec.structs.fields(values)
            ),
        }


if __name__ == "__main__":
    games = {name: game(name) for name in (*SHIPPED_MODES, *SHIPPED_MODS)}
    found = {**names(), **commands(), **{f"game {name}": each for name, each in games.items()}}
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in found.items())
    print("{\n" + ",\n".join(lines) + "\n}")
