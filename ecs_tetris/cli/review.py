"""`ecs-tetris review`: a bot's opinion of every piece of a replay, or of a file from TETR.IO."""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.columns import print_columns
from ecs_tetris.cli.common.output import warn
from ecs_tetris.cli.common.progress import run_with_progress
from ecs_tetris.cli.replay import find_replay
from ecs_tetris.engine import UserError, clock, suggest
from ecs_tetris.formats import frames, tetrio
from ecs_tetris.review import VERDICTS, BoardReview, habits_of
from ecs_tetris.storage import Replay, Store, import_replay, read_replay
from ecs_tetris.storage.replay import naming_file, open_replay


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a replay, or a .ttr or .ttrm from TETR.IO"
    )
    options.add_config(parser)
    parser.add_argument("--round", type=int, metavar="N", help="review only this round")
    parser.add_argument("--player", metavar="NAME", help="review only this player")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--json", action="store_true", help="print every verdict as JSON")
    how.add_argument("--window", action="store_true", help="open the review in a window")
    how.add_argument("--terminal", action="store_true", help="open the review in this terminal")


def run(args: argparse.Namespace) -> int:
    on_screen = args.window or args.terminal
    if args.set and not on_screen:
        raise UserError("a replay carries its own rules; leave out --set to review it")
    replay = _read(find_replay(args.file), keep=on_screen)
    boards = _chosen(replay, args.round, args.player)
    if on_screen:
        from ecs_tetris.app.ui import routes
        from ecs_tetris.cli.common.screen import show

        route = routes.Review(replay.path, boards[0][0], args.player)
        request = options.request_from(args)
        return show(request, lambda _: route, terminal=args.terminal, any_mode=True)
    reviews = run_with_progress("Reviewing", _review(replay, boards, args))
    if args.json:
        print(json.dumps({"boards": list(map(_as_json, reviews))}))
        return 0
    for review in reviews:
        _print(review, len(replay.rounds) > 1)
    print("This is a bot's opinion. Add --window or --terminal to see the boards and retry them.")
    return 0


def _read(path: Path, keep: bool) -> Replay:
    """Read a replay, or else import the file. Unless `keep`, the import is not stored."""
    with naming_file(path), open_replay(path) as file:
        is_ours = file.read(len(frames.SIGNATURE)) == frames.SIGNATURE
    if is_ours or path.suffix == ".replay":
        return read_replay(path)
    document = tetrio.read_document(path)
    if not tetrio.is_replay(document):
        raise UserError(f"{path}: it holds no game; give a replay, or a .ttr or .ttrm file")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Store().replays.folder if keep else Path(scratch)
        imported = run_with_progress("Importing", import_replay(path, document, folder))
        warn(*imported.problems)
        return read_replay(imported.path)


def _chosen(replay: Replay, round: int | None, player: str | None) -> list[tuple[int, int]]:
    """Return the round and the place of each board that is asked for."""
    if round is not None and not 1 <= round <= len(replay.rounds):
        raise UserError(f"there is no round {round}; the last is {len(replay.rounds)}")
    boards = [
        (number, place)
        for number, each in enumerate(replay.rounds)
        for place, board in enumerate(each.boards)
        if round in (None, number + 1) and player in (None, board.name)
    ]
    if not boards:
        names = replay.names if round is None else [b.name for b in replay.rounds[round - 1].boards]
        raise UserError(f'nobody called "{player}" played; {suggest(str(player), names)}')
    return boards


def _review(
    replay: Replay, boards: list[tuple[int, int]], args: argparse.Namespace
) -> Generator[float, None, list[BoardReview]]:
    reviews = []
    for done, (round, place) in enumerate(boards):
        reviews.append(review := BoardReview(replay, round, place, args.mod))
        with closing(review.steps) as steps:
            yield from ((done + share) / len(boards) for share in steps)
    return reviews


def _as_json(review: BoardReview) -> dict[str, Any]:
    keys = ("piece", "tick", "verdict", "missed", "reason")
    return {
        "round": review.round + 1,
        "name": review.name,
        "aim": review.aim,
        "accuracy": review.accuracy,
        "moments": [moment.piece for moment in review.key_moments()],
        "moves": [{key: getattr(moment, key) for key in keys} for moment in review.moments],
    }


def _print(review: BoardReview, with_round: bool) -> None:
    who = f"{review.name}, round {review.round + 1}" if with_round else review.name
    if not review.moments:
        print(f"{who} placed no piece.\n")
        return
    counts = Counter(moment.verdict for moment in review.moments)
    habits = habits_of(review)
    print(f"{who}: accuracy {review.accuracy:g}, judged for {review.aim}")
    rows = {
        "Pieces": [(verdict, str(counts[verdict])) for verdict in VERDICTS],
        "Habits": habits.figures,
        "Faults": habits.faults,
        "Finesse": habits.finesse,
        "Pace": habits.hesitation,
    }
    lines = [
        (f"  Piece {moment.piece}", f"{clock(moment.tick)}, {moment.verdict}: {moment.reason}")
        for moment in review.key_moments()
    ]
    lines += [(f"  {title}", ", ".join(map(" ".join, row))) for title, row in rows.items() if row]
    print_columns(lines)
    print()
