"""What a `.ttr` or a `.ttrm` holds. The fields have TETR.IO's names, and its times are frames."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from ecs_tetris.engine import TICKS_PER_SECOND, Meta, UserError
from ecs_tetris.formats.frames import past_limit
from ecs_tetris.formats.tetrio.document import Document

MAX_GAMES = 200
MAX_HOURS = 6
"""All the boards of a file together last this long at most."""
MAX_FRAMES = MAX_HOURS * 3600 * TICKS_PER_SECOND
MAX_EVENTS = 500_000
MAX_PIECES = 20_000
"""One game has this many at most."""
INSTANT_SDF = 41
"""The highest soft drop factor stands for an instant drop."""

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=2**53)]
Frames = Annotated[float, Meta(ge=0, le=1000)]
Rate = Annotated[float, Meta(ge=0, le=1000)]


class Handling(Struct, frozen=True):
    arr: Frames
    das: Frames
    sdf: Annotated[float, Meta(ge=1, le=INSTANT_SDF)]
    dcd: Frames = 0
    safelock: bool = False
    cancel: bool = False
    may20g: bool = False
    irs: str = "off"
    ihs: str = "off"


class Options(Struct, frozen=True):
    """These are the options that we can follow. A file leaves out those at their defaults."""

    seed: Count
    handling: Handling
    g: Rate = 0.02
    gincrease: Rate = 0
    gmargin: Count = 0
    locktime: Count = 30
    lockresets: Count = 15
    kickset: str = "SRS+"
    spinbonuses: str = "T-spins"
    allow180: bool = True
    display_hold: bool = True
    nextcount: Count = 5
    nolockout: bool = False
    no_szo: bool = False
    objective_count: Count = 0
    garbagespeed: Annotated[int, Meta(ge=0, le=3600)] = 20
    garbagecap: Count = 8
    garbagemargin: Count = 0
    garbageincrease: Rate = 0
    garbagespecialbonus: bool = False
    allclears: bool = True
    allclear_garbage: Count = 10
    allclear_b2b: Count = 0
    openerphase: Count = 0
    b2bchaining: bool = False
    b2bcharging: bool = False
    b2bcharge_at: Count = 4
    b2bcharge_base: Count = 0


class Key(Struct, frozen=True):
    key: str
    subframe: Annotated[float, Meta(ge=0, le=1)] = 0
    hoisted: bool = False
    """It was held through the countdown."""


class Interaction(Struct, frozen=True):
    """An opponent has attacked."""

    amt: Annotated[int, Meta(ge=0, le=1000)]
    iid: Count
    """The sender numbers their attacks from 1."""
    ackiid: Count = 0
    """The sender had by then received this many of the other player's attacks."""
    gameid: int | str = 0


class _Event(Struct, frozen=True):
    frame: Count
    type: str
    data: Any = None


class _Sent(Struct, frozen=True):
    attack: Count = 0


class Stats(Struct, frozen=True):
    piecesplaced: Annotated[int, Meta(ge=0, le=MAX_PIECES)]
    lines: Count
    garbage: _Sent = _Sent()


class _Results(Struct, frozen=True):
    stats: Stats


class _Game(Struct, frozen=True):
    frames: Count
    events: list[_Event]
    options: dict[str, Any]
    results: _Results


class _User(Struct, frozen=True):
    username: str = ""


class _Player(_User, frozen=True, kw_only=True):
    replay: _Game
    alive: bool = False


class _Rounds(Struct, frozen=True):
    rounds: Annotated[list[Annotated[list[_Player], Meta(min_length=1)]], Meta(min_length=1)]


class _Match(Struct, frozen=True):
    replay: _Rounds


class _Solo(Struct, frozen=True):
    replay: _Game
    users: tuple[_User, ...] = ()


class _OldGame(Struct, frozen=True):
    frames: Count
    events: list[_Event]


class _OldSolo(Struct, frozen=True):
    data: _OldGame
    endcontext: Stats
    user: _User = _User()


class _OldStart(Struct, frozen=True):
    options: dict[str, Any]
    game: dict[str, Any]


Kind = Literal["keydown", "keyup", "interaction", "interaction_confirm"]
Event = tuple[int, Kind, Key | Interaction]


@dataclass(frozen=True)
class RecordedGame:
    name: str
    won: bool
    players: int
    """Its round had this many. A game played alone has 1."""
    frames: int
    events: list[Event]
    """They are in order, each with its frame."""
    options: Options
    all_options: dict[str, Any]
    stats: Stats


@dataclass(frozen=True)
class Recording:
    rounds: list[list[RecordedGame]]
    date: int | None
    """It is in Unix seconds."""


def parse_recording(document: Document) -> Recording:
    """Check a replay's content and limits, and return its rounds. Raises UserError."""
    rounds = _rounds(document)
    games = [player.replay for players in rounds for player in players]
    for amount, limit, words in (
        (len(games), MAX_GAMES, f"{MAX_GAMES} games"),
        (sum(game.frames for game in games), MAX_FRAMES, f"{MAX_HOURS} hours on all boards"),
        (sum(len(game.events) for game in games), MAX_EVENTS, f"{MAX_EVENTS:,} events"),
    ):
        if amount > limit:
            raise past_limit(words)
    played = [[_game(player, len(players)) for player in players] for players in rounds]
    return Recording(played, _date(document.get("ts")))


def _rounds(document: Document) -> list[list[_Player]]:
    if isinstance(replay := document.get("replay"), dict) and "rounds" in replay:
        return _convert(document, _Match).replay.rounds
    if "replay" in document:
        solo = _convert(document, _Solo)
        return [[_Player(solo.users[0].username if solo.users else "", replay=solo.replay)]]
    if isinstance(document.get("data"), list):
        raise UserError(
            "it is a match in TETR.IO's layout of 2024 or earlier, which cannot be read; "
            "import a newer match"
        )
    old = _convert(document, _OldSolo)
    first = next((event.data for event in old.data.events if event.type == "full"), None)
    start = _convert(first, _OldStart, "the start of the game")
    options = start.options | {"handling": start.game.get("handling")}
    if isinstance(objective := options.get("objective"), dict):
        options |= {f"objective_{key}": value for key, value in objective.items()}
    game = _Game(old.data.frames, old.data.events, options, _Results(old.endcontext))
    return [[_Player(old.user.username, replay=game)]]


def _game(player: _Player, players: int) -> RecordedGame:
    game, events, frame = player.replay, list[Event](), 0
    for event in game.events:
        if not frame <= event.frame <= game.frames:
            raise _damaged(f"an event of frame {event.frame} is out of order")
        frame, data, where = event.frame, event.data, f"frame {event.frame}"
        match event.type, data:
            case ("keydown" | "keyup") as change, _:
                events.append((frame, change, _convert(data, Key, where)))
            case "ige", {
                "type": ("interaction" | "interaction_confirm") as step,
                "data": {"type": "garbage"} as attack,
            }:
                events.append((frame, step, _convert(attack, Interaction, where)))
    options = _convert(game.options, Options, "the options")
    won, stats = player.alive and players > 1, game.results.stats
    return RecordedGame(
        player.username, won, players, game.frames, events, options, game.options, stats
    )


def _date(text: object) -> int | None:
    with suppress(TypeError, ValueError, OverflowError, OSError):
        moment = datetime.fromisoformat(str(text))
        if 2000 < moment.year < 2900:
            return int(moment.timestamp())
    return None


def _convert(value: object, kind: type[T], where: str = "") -> T:
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _damaged(f"{where}: {error!s:.200}" if where else f"{error!s:.200}") from None


def _damaged(reason: str) -> UserError:
    return UserError(f"not a replay that can be read ({reason}); download it again from TETR.IO")
