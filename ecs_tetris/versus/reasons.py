"""Why someone is refused or leaves. A reason travels as a code, and is worded where it is shown."""

from contextlib import suppress
from enum import Enum
from typing import Annotated

import msgspec

from ecs_tetris.engine import Meta, UserError
from ecs_tetris.text import printable

TEXT_LENGTH = 400
Word = Annotated[str, Meta(max_length=64)]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]


class Reason(msgspec.Struct, frozen=True, omit_defaults=True):
    """The name of a `Why` in lower case, with the values that its sentence needs."""

    code: Word
    data: Annotated[dict[Word, Text | int], Meta(max_length=8)] = {}
    cause: "Reason | None" = None

    def __format__(self, who: str = "") -> str:
        """Words it: `f"{reason:Ana}"` is a sentence about Ana."""
        values = {**self.data, "who": who} | ({"cause": self.cause} if self.cause else {})
        return one_line(Why[self.code.upper()].value.format_map(values))

    __str__ = __format__


class Why(Enum):
    """Every reason, with its sentence. Call one to fill it in. The names are protocol."""

    # The host refuses a connection.
    FULL = "the room is full; join as a spectator, or try later"
    FULL_OF_SPECTATORS = "the room is full of spectators; try again later"
    PASSWORD_NEEDED = "the room has a password; ask the host for it"
    PASSWORD_WRONG = "wrong password; ask the host for the right one"
    TOO_MANY_GUESSES = "too many wrong passwords come from your address; wait and try again"
    TOO_MANY_DIALS = "too many connections come from your address; wait a little and try again"
    NO_HELLO = "your game said nothing for {seconds} s"
    BLANK_NAME = "your name has nothing that can be seen; choose another"
    BAD_GUEST = "{cause:your game}"
    RECONNECTED = "you have connected again"
    OLD_HOST = (
        "the host speaks protocol version {host} and you speak version {guest}; "
        "the host must update ECS Tetris"
    )
    OLD_GUEST = (
        "the host speaks protocol version {host} and you speak version {guest}; "
        "you must update ECS Tetris"
    )
    NEEDS_NEWER = (
        "this room uses {what}, which your release does not have; "
        "update ECS Tetris, or ask the host to play without it"
    )
    NEWER_MATCH = (
        "the match that is on has newer rules than your release can follow; "
        "update ECS Tetris, or come back before the next one begins"
    )

    # A member leaves the room.
    LEFT = "{who} left"
    GAVE_UP = "{who} left: {cause}"
    MOD_FAILED = "{failure}"
    FORFEITED = "{who} forfeits: {cause}"
    REMOVED = "{who} was removed by the host"
    DISCONNECTED = "{who} lost the connection"
    SILENT = "{who} did not answer for {seconds} s"
    FROZEN = "{who} stood frozen for {seconds} s in a round"
    NOT_READY = "{who} was not ready for {minutes} minutes"
    OUT = "you are out of the room: {cause:{name}}"
    DROPPED = "you are out of the room: {cause:{name}}; join again for the next match"
    CLOSED = "the host has closed the room"

    # A server refuses a room, or closes one.
    BAD_CODE = "a room's code is up to 32 letters, digits, - and _; check the link"
    NO_SUCH_ROOM = "no room here has the code {code}; check it, or ask whether the room is open"
    SERVER_FULL = "the server has no room to spare; join one that is open, or try later"
    TOO_MANY_ROOMS = "too many rooms have been made from your address; use one of them"
    NEW_RULES = "{who} cannot follow a change of mode with their release"
    TOO_MUCH_WORK = "the room was more work than the server can do; try fewer seats or bots"
    ROOM_FAILED = "the room has failed on the server; make another, and tell the server's owner"
    EMPTY = "everyone has left"
    IDLE = "the room has had no match for {minutes} minutes; join again to make it anew"
    SERVER_STOPS = "the server is stopping; try again later"

    # A guest gives up.
    BAD_HOST = "{cause:the host}; check that the address is a room's"
    NO_ANSWER = "timed out waiting for the host; check the address, and its firewall"
    HUNG_UP = "the host hung up; check the address and try again"
    HOST_GONE = (
        "the host has gone: nothing came from it for {seconds} s; "
        "check your network, or ask the host to open the room again"
    )
    NO_RESTART = (
        "the host's release cannot give a restarted game its board back; "
        "join again for the next match"
    )
    UNPLAYABLE = "the host's rules cannot be played here: {error}"
    EXTRA_MOD = (
        'the host plays without the rule mod "{mod}"; join without it, or ask the host to add it'
    )
    OTHER_CODE = (
        'the two copies of mod "{mod}" differ, though both claim its {source}; '
        "use the same files on both machines"
    )

    # A peer breaks the protocol.
    NOT_WEBSOCKET = "{who} sent something that is not WebSocket"
    NOT_A_MESSAGE = "{who} sent something that is not a message of this game"
    TOO_LARGE = "{who} sent a message of more than {bytes} bytes"
    FLOOD = "{who} flooded the room with messages"
    NOT_READING = "{who} did not read what they were sent"
    BAD_HELLO = "{who} did not say hello once, and first"
    OUT_OF_TURN = "{who} spoke out of turn"
    BAD_NAMES = "{who} sent names that cannot be shown"
    BAD_SEAT = "{who} gave you a seat that cannot be yours"
    UNKNOWN_SEATS = "{who} spoke of seats that this match does not have"
    TOO_FEW_SEATS = "{who} began a round with fewer than two seats"
    TOO_MANY_ROUNDS = "{who} began rounds faster than they can be played"
    TOO_MANY_ATTACKS = "{who} sent more attacks than any match has"
    TOO_MANY_KEYS = "{who} sent more keys than anyone can press"
    LOG_GAP = "{who} sent a log with a gap in it"
    LOG_UNCHECKED = "{who} sent a log without its checksums"
    LOG_UNREADABLE = "{who} sent a log that cannot be read"
    LOG_NOT_THEIRS = "{who} sent a log for a board that is not theirs"
    LOG_AHEAD = "{who} sent a log that runs ahead of the clock"
    LOG_FAILS = "{who} sent a log on which {error}"
    DESYNC = "{who} has a board whose checksum differs at tick {tick}"
    GARBAGE_IGNORED = "{who} did not apply the garbage that they were sent"
    GARBAGE_LATE = "{who} did not apply the garbage that they were sent in time"
    GARBAGE_ALTERED = "{who} applied garbage other than what they were sent"
    HANDLING_LOCKED = "{who} changed handling.{setting}, which the mode locks"
    BAD_COMMAND = "{who} sent a {command}, which a match does not allow"

    TEXT = "{who} {text}"
    """Some words have no code: those of a bot, of the system, or of another version."""

    def __call__(self, cause: Reason | None = None, **data: str | int) -> Reason:
        safe = {k: one_line(v) if isinstance(v, str) else v for k, v in data.items()}
        return Reason(self.name.lower(), safe, cause)


class Refusal(UserError):
    """Raised by a guest that cannot play in a room."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(str(reason))
        self.reason = reason


class ProtocolError(Refusal):
    """Raised when a peer breaks the protocol."""


def understand(why: Reason | None, words: str) -> Reason:
    """Return a peer's reason if it can be worded here, and otherwise the peer's own words."""
    innermost = why
    for _ in range(4):
        innermost = innermost and innermost.cause
    if why and not innermost:
        with suppress(KeyError):
            if str(why):
                return why
    # The first release sends no codes, and marks a plain departure with this word.
    return Why.LEFT() if words == "left" else Why.TEXT(text=words)


def one_line(text: str) -> str:
    """Makes a peer's words one short line that is safe for a terminal."""
    return " ".join(filter(None, map(printable, text[:TEXT_LENGTH].split())))
