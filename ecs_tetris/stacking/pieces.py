"""Piece sets, kick tables and randomizers, and the shapes that the rules make of them."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from components import GARBAGE, SquareKind
from ecs_tetris.engine import Rules, SettingError, Stream, UserError, assets, suggest
from ecs_tetris.stacking.settings import Kicks, Letter, PieceSettings, PlayfieldSettings, ShapeSpec
from ecs_tetris.stacking.shape import KickRule, Shape, build_shape

T = TypeVar("T")


@dataclass(frozen=True)
class PieceSet:
    """Pieces by letter, in a TOML file laid out like `[pieces.shapes]`."""

    name: str
    file: Path | None = None
    """The game's own file of that name if None."""


@dataclass(frozen=True)
class KickTable:
    """Kicks by group, in a TOML file laid out like `[pieces.kick_table]`."""

    name: str
    file: Path | None = None
    """The game's own file of that name if None."""
    rule: KickRule | None = None
    """`rule(shape, old, new, blocked)` says whether a turn that does not fit in place may kick.

    `old` and `new` are rotations, and `blocked` are the cells of the new state that are not free.
    """


@dataclass(frozen=True)
class Randomizer:
    """`deal(stream, kinds, queue, history)` returns one or more pieces for the end of the queue.

    `history` is every piece of the game so far, the queue's included. It may be left out.
    """

    name: str
    deal: (
        Callable[[Stream, Sequence[str], Sequence[str], str], Sequence[str]]
        | Callable[[Stream, Sequence[str], Sequence[str]], Sequence[str]]
    )


def shapes(rules: Rules) -> Mapping[str, Shape]:
    """Return the pieces in play, by letter. Get them with `rules.derive(shapes)`."""
    settings, playfield = rules[PieceSettings], rules[PlayfieldSettings]
    specs, kicks = settings.shapes, settings.kick_table
    rule = None
    if not specs:
        pieces = chosen(rules, PieceSet, "pieces.set")
        specs = _read(
            pieces.file or assets() / "pieces" / f"{pieces.name}.toml", dict[Letter, ShapeSpec]
        )
    if not kicks:
        table = chosen(rules, KickTable, "pieces.kicks")
        kicks = _read(table.file or assets() / "kicks" / f"{table.name}.toml", dict[str, Kicks])
        rule = table.rule
    result = {}
    for kind, spec in specs.items():
        try:
            if kind == GARBAGE:
                raise ValueError("that letter stands for garbage; choose another")
            result[kind] = build_shape(kind, spec, kicks.get(spec.kicks, kicks.get("default", {})))
            if unknown := set(result[kind].squares) - {*specs, *rules.declared(SquareKind)}:
                raise ValueError(
                    f'"{min(unknown)}" is no kind of square; draw with # and ., or with the letter '
                    "of another piece or of a kind that a mod declares"
                )
        except ValueError as error:
            raise SettingError(f'piece "{kind}": {error}', "pieces.shapes", "pieces.set") from None
        all_spins = settings.spins and settings.all_spins
        result[kind] = replace(result[kind], kick_rule=rule, all_spins=all_spins)
        state = result[kind].states[0]
        if (needed := (state.right - state.left + 1) * playfield.seats) > playfield.width:
            raise SettingError(
                f'piece "{kind}" needs a playfield at least {needed} wide; raise playfield.width',
                "playfield.width",
                "playfield.seats",
                "pieces.shapes",
                "pieces.set",
            )
    return result


def square_kinds(rules: Rules) -> Mapping[str, SquareKind]:
    """Return every kind of square: the pieces' and those that mods declare.

    Use with `rules.derive`.
    """
    known = rules.derive(shapes)
    used = {kind for shape in known.values() for kind in shape.squares}
    kinds = {kind: SquareKind(kind, known[kind].colour) for kind in known if kind in used}
    return {**kinds, **rules.declared(SquareKind)}


def chosen(rules: Rules, kind: type[T], key: str) -> T:
    """Return the declaration that a setting names."""
    name, known = rules.value(key), rules.declared(kind)
    for candidate, found in known.items():
        if candidate.casefold() == name.casefold():
            return found
    raise SettingError(f'unknown {key} "{name}"; {suggest(name, known)}', key)


@cache
def _parse(text: str, layout: Any) -> Any:
    return msgspec.convert(tomllib.loads(text), layout)


def _read(path: Path, layout: Any) -> Any:
    try:
        return _parse(path.read_text("utf-8-sig"), layout)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise UserError(f"{path}: {error}; mend the file, or leave out its mod") from error
