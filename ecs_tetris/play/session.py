"""What a solo game, a match and a replay have in common, and all that the game screen needs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ecs_tetris.config import Config
from ecs_tetris.engine import ModError, World
from ecs_tetris.play.board import Board
from ecs_tetris.play.clock import TickClock
from ecs_tetris.play.cues import Music, SoundQueue
from ecs_tetris.play.keys import InputMapper, Key
from ecs_tetris.play.standings import Scoreboard
from ecs_tetris.settings.preferences import Bindings

if TYPE_CHECKING:
    from ecs_tetris.storage import Store


class Environment(Protocol):
    """A session gets these from the application."""

    pads: set[int]
    on_pad: bool

    @property
    def now(self) -> float: ...
    @property
    def sounds(self) -> SoundQueue: ...
    @property
    def store(self) -> "Store": ...
    def player_name(self) -> str: ...
    def notify(self, notice: str) -> None: ...


class Stage(Enum):
    """A session is at one of these stages, and the screen shows the dialog that goes with it."""

    LOBBY = auto()
    PLAYING = auto()
    """This includes the countdown."""
    PAUSED = auto()
    """The player has asked for the menu. A match with others may go on behind it."""
    OUT = auto()
    """The player has been knocked out of a crowd, which plays on behind their place."""
    ENDING = auto()
    """The last effects play out, so that keys which come too late choose nothing."""
    RESULTS = auto()
    DISCONNECTED = auto()
    FAILED = auto()


class Fault(NamedTuple):
    """A mod has raised. The replay reproduces it."""

    message: str
    replay: Path | None = None


class Session(ABC):
    """Runs some boards by the clock. It takes keys and time, and gives boards to show."""

    def __init__(self, env: Environment, config: Config) -> None:
        self.env, self.config = env, config
        self.clock = TickClock()
        self.stage = Stage.PLAYING
        self.fault: Fault | None = None
        self.focus = 0
        """This is the index of `game` among the boards."""
        self.steppable = True
        """Stopping the clock would hold up no other machine."""
        self.frozen = False
        """The clock is stopped with the boards in view, and ticks run only through `step`."""

    @property
    @abstractmethod
    def game(self) -> World | None:
        """Return the board that the player is looking at, if there is one."""

    @abstractmethod
    def advance(self, now: float) -> float:
        """Run the ticks that are due, and return when to be called again."""

    @abstractmethod
    def step(self) -> None:
        """Freeze the clock and run one tick, if it is `steppable`."""

    @abstractmethod
    def boards(self) -> tuple[Board, ...]: ...

    @abstractmethod
    def interrupt(self) -> None:
        """Release every key, and pause if that holds up nobody else."""

    @abstractmethod
    def close(self) -> None: ...

    @property
    def title(self) -> str:
        return self.config.mode.title

    @property
    def status(self) -> str:
        """Return the line that goes above the boards."""
        return ""

    def scoreboard(self) -> Scoreboard | None:
        """Return a match's score, as of the last `boards`."""
        return None

    @property
    def music(self) -> Music:
        return "off"

    @property
    def mappers(self) -> Collection[InputMapper]:
        """Return the keys of each person who plays on this machine."""
        return ()

    @property
    def bindings(self) -> Bindings:
        """Return the keys, or the buttons if a pad was used last."""
        return self.config.preferences.pad if self.env.on_pad else self.config.preferences.keys

    @property
    def ticks_at_stake(self) -> int:
        """Return how much play would be lost if the game were given up now."""
        return 0

    @property
    def restartable(self) -> bool:
        return False

    def press(self, key: Key) -> bool:
        """Give a key to the player who has it, and return False if nobody does."""
        return False

    def advance_covered(self, now: float) -> float:
        """Do what cannot wait while another screen is on top."""
        return math.inf

    def use_spare_time(self) -> bool:
        """Do a little of what a tick would otherwise have to. False if there is nothing."""
        return False

    def pause(self) -> None:
        self.frozen = True

    def resume(self) -> None:
        self.unfreeze()

    def unfreeze(self) -> None:
        self.frozen = False
        self.clock.stop()

    def restart(self, *, same_seed: bool = False) -> None:
        """Start again under `config`. Only a `restartable` session is asked to."""
        raise NotImplementedError

    def reconfigure(self, config: Config) -> None:
        """Take the keys, handling and look of new settings."""
        self.config = config

    @contextmanager
    def catching_faults(self) -> Iterator[None]:
        """Let a mod's fault end the game, and nothing else."""
        try:
            yield
        except ModError as error:
            self.stage, self.fault = Stage.FAILED, Fault(str(error), self.abort(str(error)))

    def abort(self, message: str) -> Path | None:
        """Stop after a mod's fault, and return the replay that shows it."""
        return None
