"""Makes a replay of ours from one of TETR.IO's, and checks it against the stated results."""

import tempfile
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import msgspec

from ecs_tetris.config import write_atomically
from ecs_tetris.engine import Entry, LogRunner, Rules, UserError
from ecs_tetris.formats import tetrio
from ecs_tetris.game import Game, rules_for
from ecs_tetris.settings.preferences import DEFAULT_NAME
from ecs_tetris.storage.names import clean_name
from ecs_tetris.storage.recorder import WRITE_EVERY, Recorder
from ecs_tetris.storage.replay import naming_file

_SPARE_PIECES = 70
"""The queue runs on this far past the game's end, for someone who takes it over."""
_ROUNDS_IN_TITLE = 5


class ImportedGame(NamedTuple):
    """One player's round, with the figures that it has in the new replay."""

    round: int
    name: str
    won: bool
    exact: bool
    pieces: int
    lines: int
    attack: int


class Imported(NamedTuple):
    path: Path
    title: str
    rounds: int
    problems: list[str]
    """There is a line for each game that may not be as it was played, with its round and cause."""
    games: list[ImportedGame]


@dataclass
class _Board:
    recorded: tetrio.RecordedGame
    rules: Rules
    log: list[Entry] = field(default_factory=list)
    ticks: int = 0
    causes: list[str] = field(default_factory=list)
    figures: dict[str, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return clean_name(self.recorded.name) or DEFAULT_NAME

    def start(self) -> Game:
        options, count = self.recorded.options, self.recorded.stats.piecesplaced + _SPARE_PIECES
        queue = tetrio.deal(options.seed, count, options.no_szo)
        return Game(self.rules, seed=options.seed, queue=queue)


def import_replay(
    source: Path, document: tetrio.Document, folder: Path, output: Path | None = None
) -> Generator[float, None, Imported]:
    """Convert the `document` that was read from `source`, into `folder` or else to `output`.

    It yields the share of the work that is done after each two seconds of play. It can be closed
    at any of those points, since it saves nothing until the end. Raises UserError.
    """
    with naming_file(source):
        recording = tetrio.parse_recording(document)
        rounds = [[_Board(game, _rules(game)) for game in games] for games in recording.rounds]
    if output:
        _check_output(source, output)
    boards = [board for each in rounds for board in each]
    # Each board runs twice: the title, which comes first in the file, depends on the outcome.
    done, total = 0, 2 * sum(board.recorded.frames + 1 for board in boards)
    for board in boards:
        for frame in _play(board, recording.date):
            yield (done + frame) / total
        done += board.recorded.frames + 1
        yield done / total

    title = _title(rounds)
    with naming_file(output or folder), tempfile.TemporaryDirectory() as scratch:
        recorder = Recorder.to_file(Path(scratch, "import.replay"), title, recording.date)
        with closing(_record(recorder, rounds)) as stretches:
            for ticks in stretches:
                yield min((done := done + ticks) / total, 1)
        path = output or folder / _file_name(recording, boards)
        write_atomically(path.resolve(), recorder.path.read_bytes())
    problems = [
        f"round {number}, {board.name}: {'; '.join(board.causes)}"
        for number, each in enumerate(rounds, 1)
        for board in each
        if board.causes
    ]
    games = [
        ImportedGame(number, board.name, board.recorded.won, not board.causes, **board.figures)
        for number, each in enumerate(rounds, 1)
        for board in each
    ]
    return Imported(path, title, len(rounds), problems, games)


def _rules(game: tetrio.RecordedGame) -> Rules:
    return rules_for(tetrio.MODE, tetrio.MODS, tetrio.settings_for(game))


def _check_output(source: Path, output: Path) -> None:
    with naming_file(output):
        if output.exists() and not output.is_file():
            raise UserError("not a file; name the replay to be written, such as match.replay")
        if output.exists() and output.samefile(source):
            raise UserError("it is the file being imported; give the replay another name")


def _play(board: _Board, date: int | None) -> Iterator[int]:
    """Fill in the board's log, and what is wrong with it. Yield a frame now and then."""
    recorded, stats = board.recorded, board.recorded.stats
    if lacking := tetrio.rules_lacking(recorded, date):
        board.causes.append(f"it uses rules that this game lacks ({', '.join(lacking)})")
    with board.start() as game:
        try:
            yield from (n for n in tetrio.Replayer(game, recorded).run() if n % WRITE_EVERY == 0)
        except UserError as error:
            board.causes.append(str(error))
        board.log, board.ticks, state = game.log, game.tick, game.state()
    stated = {"pieces": stats.piecesplaced, "lines": stats.lines, "attack": stats.garbage.attack}
    board.figures = {key: state[key] for key in stated}
    differences = [
        f"{key} {state[key]} where the file states {value}"
        for key, value in stated.items()
        if state[key] != value
    ]
    if differences:
        board.causes.append(f"it gives {', '.join(differences)}")


def _record(recorder: Recorder, rounds: list[list[_Board]]) -> Generator[int, None, None]:
    """Run the logs into the replay, and yield the ticks of each stretch."""
    # The recorder is closed first, since it reads the games as it closes.
    with ExitStack() as games, closing(recorder):
        for boards in rounds:
            runners = [LogRunner(games.enter_context(each.start()), each.log) for each in boards]
            for board, runner in zip(boards, runners, strict=True):
                recorder.add(board.name, runner.game)
            for board, runner in zip(boards, runners, strict=True):
                for tick in range(0, board.ticks, WRITE_EVERY):
                    runner.run_to(min(tick + WRITE_EVERY, board.ticks))
                    recorder.update()
                    yield runner.game.tick - tick
            winners = [board.name for board in boards if board.recorded.won]
            recorder.end_round(winners[0] if len(winners) == 1 else None)
            games.close()
        recorder.finish()


def _title(rounds: list[list[_Board]]) -> str:
    """The title is on screen while a replay plays, so it warns of any round that is wrong."""
    first = rounds[0][0].recorded
    goal = f"{first.options.objective_count} lines" if first.options.objective_count else "game"
    title = f"TETR.IO {'match' if first.players > 1 else goal}"
    wrong = [str(n) for n, each in enumerate(rounds, 1) if any(board.causes for board in each)]
    if not wrong:
        return title
    if len(wrong) == len(rounds) or len(wrong) > _ROUNDS_IN_TITLE:
        return f"{title} (inexact)"
    return f"{title} (inexact in round{'s' * (len(wrong) > 1)} {', '.join(wrong)})"


def _file_name(recording: tetrio.Recording, boards: list[_Board]) -> str:
    """The same games get the same name, so importing a file again leaves one replay of it."""
    games = [(board.name, board.recorded.options.seed, board.log) for board in boards]
    digest = blake2b(msgspec.msgpack.encode(games), digest_size=4).hexdigest()
    date = time.strftime("%Y-%m-%d_%H%M%S", time.gmtime(recording.date or 0))
    return f"{date}_tetrio_{digest}.replay"
