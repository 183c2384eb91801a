"""`ecs-tetris scores`: the best results."""

import argparse
import json
import sys
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from ecs_tetris.cli import options
from ecs_tetris.config import Modes, plain
from ecs_tetris.engine import clock
from ecs_tetris.storage import TOP, Result, Store, Table, Totals, printable

_FIGURES = ("score", "lines", "level")
_TEXT_COLUMNS = ("Name", "Mode", "Date", "Unranked", "Replay")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, default=None)
    parser.add_argument("--json", action="store_true", help="print a JSON list of results")
    parser.add_argument(
        "--limit", type=count, default=TOP, metavar="N", help=f"rows a table (default: {TOP})"
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--bests", action="store_true", help="only the best of each name")
    which.add_argument("--recent", action="store_true", help="the latest games, unranked too")
    which.add_argument("--totals", action="store_true", help="only the lifetime totals")


def count(text: str) -> int:
    if not 1 <= (number := int(text)) <= 1_000_000:
        raise argparse.ArgumentTypeError("must be from 1 to 1000000")
    return number


def run(args: argparse.Namespace) -> int:
    store = Store()
    output = _report(store, args)
    for notice in store.take_notices():
        print(f"ecs-tetris: {notice}", file=sys.stderr)
    if store.scores.refused:
        return 2
    print(output)
    return 0


def _report(store: Store, args: argparse.Namespace) -> str:
    scores = store.scores
    if args.totals:
        return json.dumps(scores.totals()._asdict()) if args.json else _totals(scores.totals())
    mode = args.mode and _mode_named(args.mode, scores.tables())
    if args.recent:
        groups = [("Recent games", scores.recent(args.limit, mode))]
    else:
        best = scores.bests if args.bests else scores.top
        groups = [(_heading(table), best(table, args.limit)) for table in scores.tables(mode)]
    if args.json:
        return json.dumps([_as_json(store, each) for _, results in groups for each in results])
    sections = [f"{title}\n{_grid(store, rows, args.recent)}" for title, rows in groups if rows]
    if not sections:
        sections = ["No games yet." if args.recent else "No ranked results yet."]
    if not mode and (totals := scores.totals()).games:
        sections.append(_totals(totals))
    return "\n\n".join(sections)


def _mode_named(choice: str, tables: Sequence[Table]) -> str:
    """A mode whose file is gone still has its scores."""
    stored = (table.mode for table in tables if plain(table.mode) == plain(choice))
    return next(stored, None) or printable(Modes().load(choice).name)


def _heading(table: Table) -> str:
    return printable(f"{table.title} ({table.variant})" if table.variant else table.title)


def _as_json(store: Store, result: Result) -> dict[str, Any]:
    fields = msgspec.structs.asdict(result)
    path = store.replays.path_of(result)
    return {
        **msgspec.structs.asdict(fields.pop("table")),
        "place": store.scores.place(result),
        **fields,
        "date": datetime.fromtimestamp(result.date, UTC).astimezone().isoformat(),
        "unranked": result.unranked or None,
        "replay": path and str(path),
    }


def _grid(store: Store, results: Sequence[Result], recent: bool) -> str:
    columns: dict[str, list[str]] = {}
    for place, result in enumerate(results, 1):
        path = store.replays.path_of(result)
        figures = {name.capitalize(): getattr(result, name) for name in _FIGURES}
        row = {
            **({"Mode": _heading(result.table)} if recent else {"#": str(place)}),
            "Name": result.name,
            **{title: "" if value is None else f"{value:,}" for title, value in figures.items()},
            "Time": clock(result.ticks, 3),
            "Date": f"{datetime.fromtimestamp(result.date):%Y-%m-%d}",
            "Unranked": result.unranked,
            "Replay": path.name if path else "",
        }
        for title, text in row.items():
            columns.setdefault(title, []).append(printable(text))
    padded = [_pad([title, *cells]) for title, cells in columns.items() if any(cells)]
    return "\n".join("  ".join(("", *row)).rstrip() for row in zip(*padded, strict=True))


def _pad(cells: list[str]) -> list[str]:
    widths = [sum(map(_width, cell)) for cell in cells]
    widest, on_left = max(widths), cells[0] in _TEXT_COLUMNS
    gaps = (" " * (widest - width) for width in widths)
    return [cell + gap if on_left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _totals(totals: Totals) -> str:
    return (
        f"In all: games {totals.games:,}, time {clock(totals.ticks)}, score {totals.score:,}, "
        f"lines {totals.lines:,}, pieces {totals.pieces:,}"
    )
