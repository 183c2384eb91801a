"""`ecs-tetris replay`: watch a replay, or run it again and compare it with its record."""

import argparse
import json
from pathlib import Path
from typing import Any

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.output import warn
from ecs_tetris.cli.common.progress import progress_bar
from ecs_tetris.engine import UserError, clock
from ecs_tetris.storage import Replay, Store, Verification, read_replay, verify
from ecs_tetris.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a path, or a name in replays/")
    options.add_config(parser)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--terminal", action="store_true", help="watch in this terminal")
    how.add_argument(
        "--verify", action="store_true", help="run it with no display; exit 1 if it differs"
    )
    parser.add_argument("--json", action="store_true", help="print the final state as JSON")
    parser.add_argument(
        "--any-version", action="store_true", help="verify with other versions of its mods"
    )


def run(args: argparse.Namespace) -> int:
    path = find_replay(args.file)
    if not args.verify:
        if args.json or args.any_version:
            raise UserError("--json and --any-version go with --verify; add it")
        return _watch(args, path)
    if args.set:
        raise UserError("a replay carries its own rules; leave out --set to verify it")
    replay = read_replay(path)
    with progress_bar("Verifying") as progress:
        verdict = verify(replay, args.mod, any_version=args.any_version, progress=progress)
    print(json.dumps(_as_json(replay, verdict)) if args.json else _as_text(replay, verdict))
    warn(*verdict.problems)
    return 0 if verdict.ok else 1


def find_replay(path: Path) -> Path:
    """Return the file of that name in replays/, if there is none at the path itself."""
    stored = Store().replays.folder / path
    try:
        return stored if not path.exists() and stored.is_file() else path
    except OSError:
        return path


def _watch(args: argparse.Namespace, path: Path) -> int:
    from ecs_tetris.app.ui import routes
    from ecs_tetris.cli.common.screen import show

    request = options.request_from(args)
    return show(request, lambda _: routes.Watch(path), terminal=args.terminal, any_mode=True)


def _as_json(replay: Replay, verdict: Verification) -> dict[str, Any]:
    """Return one board's state as `simulate` prints it, or else those of all boards, by round."""
    if [len(states) for states in verdict.states] == [1]:
        return verdict.states[0][0] or {"error": verdict.problems[0]}
    return {
        "rounds": [
            {
                "winner": played.winner,
                "boards": [
                    {"name": board.name, "state": state}
                    for board, state in zip(played.boards, states, strict=True)
                ],
            }
            for played, states in zip(replay.rounds, verdict.states, strict=True)
        ]
    }


def _as_text(replay: Replay, verdict: Verification) -> str:
    lines = [f"{replay.title}, {clock(replay.ticks, 3)}"]
    for number, (played, states) in enumerate(zip(replay.rounds, verdict.states, strict=True), 1):
        if len(replay.rounds) > 1 or played.winner:
            lines.append(f"Round {number}" + (f", won by {played.winner}" if played.winner else ""))
        for board, state in zip(played.boards, states, strict=True):
            figures = {k: v for k, v in (state or {}).items() if isinstance(v, int | str)}
            lines.append(f"  {board.name}: {', '.join(f'{k} {v}' for k, v in figures.items())}")
            if len(states) == 1 and state and isinstance(rows := state.get("board"), list):
                lines += [f"  |{row}|" for row in rows]
    lines.append("Verified." if verdict.ok else "Not verified.")
    return "\n".join(map(printable, lines))
