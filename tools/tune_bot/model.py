"""Builds model.c with the system's C compiler, and plays games on it."""

import ctypes
import random
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from components import ClearScored
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.situation import Situation
from ecs_tetris.bots.strong.search import StrongSearch, appraiser
from ecs_tetris.bots.strong.weights import Weights
from ecs_tetris.game import rules_for
from ecs_tetris.stacking import GarbageSettings

KINDS = "IJLOSTZ"
SPINS = ("none", "mini", "full")
COMBOS = 16


class Player(NamedTuple):
    weights: Weights
    depth: int
    breadth: int


class Tally(ctypes.Structure):
    """`peril` adds up, for each piece, the square of the stack's rows in the upper half."""

    _fields_ = tuple((name, ctypes.c_int) for name in ("pieces", "attack", "losses", "peril"))


class _Skill(ctypes.Structure):
    _fields_ = (
        ("weights", ctypes.POINTER(ctypes.c_int)),
        ("depth", ctypes.c_int),
        ("breadth", ctypes.c_int),
    )


class Model:
    def __init__(self) -> None:
        rules = rules_for("versus", (), {})
        self._grid, self._garbage = rules.derive(grids)[0], rules[GarbageSettings]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            Path(folder, "rules.h").write_text(self._header())
            source, built = Path(__file__).with_suffix(".c"), f"{folder}/model.so"
            flags = ["-O3", "-march=native", "-shared", "-fPIC", "-I", folder]
            subprocess.run(["cc", *flags, source, "-o", built], check=True)
            self._library = ctypes.CDLL(built)

    def play(self, players: list[Player], pieces: int, seed: int) -> list[Tally]:
        """Play one player alone, or two against each other. A loss starts a new round."""
        queue = bytes(map(KINDS.index, _bags(pieces + 20, seed)))
        skills = (_Skill * 2)(*(_Skill(_ints(weights), *search) for weights, *search in players))
        tallies = (Tally * len(players))()
        self._library.play(skills, len(players), queue, pieces, seed, tallies)
        return list(tallies)

    def check(self, weights: Weights, pieces: int = 300) -> None:
        """Stop unless both judges agree on every placement of a game with garbage."""
        grid, luck, queue = self._grid, random.Random(0), _bags(pieces, 0)
        ours, theirs, board = appraiser(grid, self._garbage, weights), _ints(weights), 0
        for number in range(pieces - 1):
            situation = Situation(board, (queue[number],), queue[number + 1])
            boards = [node[1] for node in StrongSearch(ours, 1, 1, True, situation).first_boards()]
            for after in boards:
                threat, held = luck.choice((0, 0, 3, 10)), luck.random() < 0.5
                columns = (ctypes.c_uint32 * grid.width)()
                for x, y in grid.cells(after):
                    columns[x] |= 1 << y
                copied = self._library.judge(theirs, columns, threat, held)
                if copied != ours.judge(after, threat, held):
                    raise SystemExit(f"model.c and judge.py differ on {grid.cells(after)}")
            board = luck.choice(boards[:2]) if grid.top(boards[0]) < 17 else 0
            if number % 9 == 8:
                board = board << grid.stride | grid.areas[1] ^ 1 << luck.randrange(grid.width)

    def _header(self) -> str:
        grid, forms = self._grid, [self._grid.forms[kind] for kind in KINDS]

        def kicks(shifts: tuple[int, ...]) -> list[tuple[int, int]]:
            rows = [round(shift / grid.stride) for shift in shifts]
            return [(shift - dy * grid.stride, dy) for shift, dy in zip(shifts, rows, strict=True)]

        def attacks(spin: str, lines: int) -> list[list[int]]:
            return [
                [self._garbage.attack(ClearScored(0, lines, spin, combo, b)) for b in (0, 1)]
                for combo in range(COMBOS)
            ]

        tables = {
            "CELLS[7][4][4][2]": [[grid.cells(mask) for mask in form.masks] for form in forms],
            "TWINS[7][4]": [form.twins for form in forms],
            "KICKS[7][4][2][5][2]": [
                [[kicks(turn[2]) for turn in turns[:2]] for turns in form.turns] for form in forms
            ],
            "ATTACK[3][5][COMBOS][2]": [[attacks(spin, n) for n in range(5)] for spin in SPINS],
        }
        names = ", ".join(Weights.__struct_fields__).replace(" double", " double_")
        braces = str.maketrans("[]()", "{}{}")
        return "\n".join([
            f"typedef struct {{ int {names}; }} Weights;",
            f"enum {{ {', '.join(KINDS)} }}; enum {{ {', '.join(SPINS).upper()} }};",
            f"enum {{ COMBOS = {COMBOS}, PERFECT = {self._garbage.perfect} }};",
            *(f"static const int {k} = {str(v).translate(braces)};" for k, v in tables.items()),
        ])  # fmt: skip


def _ints(weights: Weights) -> ctypes.Array[ctypes.c_int]:
    values = astuple(weights)
    return (ctypes.c_int * len(values))(*values)


def _bags(pieces: int, seed: int) -> str:
    luck = random.Random(seed)
    return "".join("".join(luck.sample(KINDS, 7)) for _ in range(pieces // 7 + 1))
