"""A game of a named mode, with no display."""

import json
import secrets
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from components import Placed, Position, View
from ecs_tetris.config import DEFAULT_MODE, Request, load
from ecs_tetris.engine import LogRunner, Mod, ModError, Reading, Rules, Snapshot, UserError, World
from ecs_tetris.mods import ModChoice, is_path
from ecs_tetris.stacking import PieceSettings, PlayfieldSettings


class Game(World):
    """One board. It reads no user configuration, and none of the user's mods or modes by name.

    `mode` is a name, the path of a TOML file, or the `rules` of another game. `mods` are names,
    paths or `Mod` objects. `board` is rows of text, top first.
    """

    def __init__(
        self,
        mode: str | Path | Rules = DEFAULT_MODE,
        *,
        seed: int | None = None,
        mods: Sequence[ModChoice] = (),
        settings: Mapping[str, object] | None = None,
        board: str | Sequence[str] | None = None,
        queue: str = "",
        hold: str | None = None,
        piece: Placed | None = None,
    ) -> None:
        if not isinstance(mode, Rules):
            mode = rules_for(mode, [mods] if isinstance(mods, str) else mods, settings or {})
        elif mods or settings:
            raise UserError("rules are already resolved; give mods and settings with a mode's name")
        position = Position(None if board is None else board_rows(board), queue, hold, piece)
        seats, seed = seats_of(mode), (mode.get(PieceSettings) or PieceSettings()).seed or seed
        super().__init__(mode, new_seed() if seed is None else seed, position, seats)
        self._twin: LogRunner | None = None
        self._strayed = False
        if any(map(_is_foreign, mode.looks)):
            self._twin = LogRunner(World(mode.without_looks(), self.seed, position, seats), [])
            self.enter()

    def state(self, summed: Container[str] | None = None) -> dict[str, Any]:
        """Return what a player can see as JSON values, and a checksum that adds the streams.

        Python cannot stop a look-only mod from writing to a component. So results and checksums
        come from a twin of the game, which runs the same log and has never loaded that mod.
        """
        state = super().state(summed)
        if twin := self._caught_up_twin():
            true = twin.state(summed)
            self._strayed |= true["checksum"] != state["checksum"]
            stats = {"stats": state["stats"] | true["stats"]} if "stats" in true else {}
            state |= true | stats
            self.enter()
        return state

    def stats(self) -> dict[str, Reading]:
        twin = self._caught_up_twin()
        true = twin.stats() if twin else {}
        return super().stats() | true

    def view(self) -> View:
        if self._strayed:
            names = " or ".join(f'"{mod.name}"' for mod in self.rules.looks)
            raise ModError(
                f"the look-only mod {names} has changed the game by tick {self.tick}; "
                "take look_only=True away, or leave the game's components and events alone"
            )
        return super().view()

    def end(self, reason: str) -> None:
        if twin := self._caught_up_twin():
            twin.end(reason)
        super().end(reason)

    def snapshot(self) -> Snapshot:
        twin = self._caught_up_twin()
        saved = twin.snapshot() if twin else None
        return replace(super().snapshot(), twin=saved)

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        if self._twin and snapshot.twin:
            self._twin.game.restore(snapshot.twin)
            self._twin.sent = snapshot.twin.log_length
            self.enter()

    def close(self) -> None:
        if twin := getattr(self, "_twin", None):
            twin.game.close()
        super().close()

    def _caught_up_twin(self) -> World | None:
        if self._twin is None:
            return None
        self._twin.log = self.log
        self._twin.run_to(self.tick)
        self._twin.send_due()
        return self._twin.game


def _is_foreign(mod: Mod) -> bool:
    """The shipped look-only mods need no twin, since their tests show that they change nothing."""
    return not mod.source[0].startswith("systems.")


def seats_of(rules: Rules) -> int:
    """Return how many players share a board. A game with no playfield has one."""
    return (rules.get(PlayfieldSettings) or PlayfieldSettings()).seats


def start(rules: Rules, seed: int, position: Position) -> Game:
    """Start the game that a replay or a peer describes."""
    board, queue, hold, piece = position.board, position.queue, position.hold, position.piece
    return Game(rules, seed=seed, board=board, queue=queue, hold=hold, piece=piece)


def new_seed() -> int:
    return secrets.randbelow(1_000_000_000)


def board_rows(board: str | Sequence[str]) -> tuple[str, ...]:
    """Return rows from a list, or from text split by `/` or white space."""
    return tuple(board.replace("/", " ").split() if isinstance(board, str) else board)


def rules_for(mode: str | Path, mods: Sequence[ModChoice], settings: Mapping[str, object]) -> Rules:
    """Resolve rules once for all games of the same names. A file may change, so it is read anew."""
    names = [name for name in (mode, *mods) if isinstance(name, str) and not is_path(name)]
    if len(names) == len(mods) + 1 and not names[0].lower().endswith(".toml"):
        return _remembered(tuple(names), json.dumps(dict(settings), default=repr))
    return _resolve(Request(mode, tuple(mods), settings, user=False))


@lru_cache(maxsize=64)
def _remembered(names: tuple[str, ...], settings: str) -> Rules:
    return _resolve(Request(names[0], names[1:], json.loads(settings), user=False))


def _resolve(request: Request) -> Rules:
    config = load(request)
    if config.problems:
        raise UserError("\n".join(map(str, config.problems)))
    return config.rules
