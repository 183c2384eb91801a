"""`ecs-tetris scores`: the best results."""

import argparse
import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from textwrap import shorten
from typing import Any

import msgspec

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.columns import padded
from ecs_tetris.cli.common.output import warn
from ecs_tetris.config import Modes
from ecs_tetris.engine import clock
from ecs_tetris.settings.files import plain
from ecs_tetris.storage import OLD_REASONS, TOP, Result, ScoreTable, Store, Totals
from ecs_tetris.text import printable

_REASONS = {code: phrase for phrase, code in OLD_REASONS.items()}
_MODE_WIDTH = 60


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, default=None)
    parser.add_argument("--json", action="store_true", help="print a JSON list of results")
    parser.add_argument(
        "--limit",
        type=options.between(1, 1_000_000),
        default=TOP,
        metavar="N",
        help=f"rows a table (default: {TOP})",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--bests", action="store_true", help="only the best of each name")
    which.add_argument("--recent", action="store_true", help="the latest games, unranked too")
    which.add_argument("--totals", action="store_true", help="only the lifetime totals")


def run(args: argparse.Namespace) -> int:
    store = Store()
    output = _report(store, args)
    warn(*store.take_notices())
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


def _mode_named(choice: str, tables: Sequence[ScoreTable]) -> str:
    """A mode whose file is gone still has its scores."""
    stored = (table.mode for table in tables if plain(table.mode) == plain(choice))
    return next(stored, None) or printable(Modes().load(choice).name)


def _heading(table: ScoreTable) -> str:
    return printable(f"{table.title} ({table.variant})" if table.variant else table.title)


def _as_json(store: Store, result: Result) -> dict[str, Any]:
    fields = msgspec.structs.asdict(result)
    path = store.replays.path_of(result)
    return {
        **msgspec.structs.asdict(fields.pop("table")),
        "place": store.scores.place(result),
        **fields,
        "stats": {name: stat.value for name, stat in result.stats.items()},
        "stat_texts": {name: stat.text for name, stat in result.stats.items()},
        "date": datetime.fromtimestamp(result.date, UTC).astimezone().isoformat(),
        "unranked": _REASONS.get(result.unranked, result.unranked) or None,
        "replay": path and str(path),
    }


def _grid(store: Store, results: Sequence[Result], recent: bool) -> str:
    def column(title: str, cells: Iterable[object], *, left: bool = False) -> list[str]:
        """Pad the cells to one width. A column with nothing in it is left out."""
        texts = [f"{c:,}" if isinstance(c, int) else printable(f"{c or ''}") for c in cells]
        return padded([title, *texts], left=left) if any(texts) else []

    stats = {name: stat.label for each in results for name, stat in each.stats.items()}
    paths = map(store.replays.path_of, results)
    columns = (
        column("Mode", (shorten(_heading(each.table), _MODE_WIDTH) for each in results), left=True)
        if recent
        else column("#", map(str, range(1, len(results) + 1))),
        column("Name", (each.name for each in results), left=True),
        *(
            column(label, (each.stats[name].text if name in each.stats else "" for each in results))
            for name, label in stats.items()
        ),
        column("Score", (each.score for each in results)),
        column("Lines", (None if "lines" in each.stats else each.lines for each in results)),
        column("Level", (each.level for each in results)),
        column("Time", (clock(each.ticks, 3) for each in results)),
        column("Date", (datetime.fromtimestamp(each.date).date() for each in results), left=True),
        column("Unranked", (_REASONS.get(r.unranked, r.unranked) for r in results), left=True),
        column("Replay", (path and path.name for path in paths), left=True),
    )
    rows = zip(*filter(None, columns), strict=True)
    return "\n".join("  ".join(("", *row)).rstrip() for row in rows)


def _totals(totals: Totals) -> str:
    return (
        f"In all: games {totals.games:,}, time {clock(totals.ticks)}, score {totals.score:,}, "
        f"lines {totals.lines:,}, pieces {totals.pieces:,}"
    )
