"""Messages between boards, and what a board knows of the others in its match."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from msgspec import inspect

from components import Opponent
from ecs_tetris.engine.settings import Frozen
from ecs_tetris.engine.time import TICKS_PER_SECOND

MESSAGE_BYTES = 256
MESSAGES_PER_SECOND = 10

Recipients = int | Literal["target", "all"]


class Message(Frozen, kw_only=True, forbid_unknown_fields=True):
    """Data for another board. Subclass it with typed fields, and list it in a mod's `messages`.

    It enters the log of the board that receives it, and reaches its systems as an event.
    """

    sender: Annotated[int, msgspec.Meta(ge=0, le=255)] | None = None
    """The seat that sent it, which the match fills in."""


@dataclass(slots=True)
class Contacts:
    """Whom a board can reach, as its log has told it, and when it last sent something."""

    opponents: Mapping[int, Opponent] = field(default_factory=dict)
    target: int | None = None
    sent_at: list[int] = field(default_factory=list)

    def seats(self, to: Recipients) -> tuple[int, ...]:
        """Return the seats that `to` stands for, of those that are still in."""
        if not isinstance(to, int) and to not in ("target", "all"):
            raise TypeError(f'send to a seat\'s number, to "target" or to "all", not to {to!r}')
        wanted = self.target if to == "target" else to
        standing = (seat for seat, opponent in self.opponents.items() if opponent.standing)
        return tuple(seat for seat in standing if wanted in (seat, "all"))

    def has_room(self, now: int) -> bool:
        """Tell whether one more message now would keep within the rate."""
        self.sent_at = [tick for tick in self.sent_at if tick > now - TICKS_PER_SECOND]
        return len(self.sent_at) < MESSAGES_PER_SECOND


def checked(message: Message, declared: Container[type]) -> Message:
    """Return a message as its receiver will read it. Raise if it breaks its type or its limit."""
    name = type(message).__name__
    if type(message) not in declared:
        raise TypeError(f"to send a {name}, subclass Message and list it in Mod(messages=[...])")
    data = msgspec.msgpack.encode(message)
    if len(data) > MESSAGE_BYTES:
        raise ValueError(f"this {name} takes {len(data)} bytes; keep it within {MESSAGE_BYTES}")
    try:
        return msgspec.msgpack.decode(data, type=type(message))
    except msgspec.ValidationError as error:
        raise ValueError(f"this {name} does not fit its declared fields: {error}") from None


def message_faults(kind: object) -> Iterator[str]:
    """Yield each mistake in the declaration of a type of message."""
    if not (isinstance(kind, type) and issubclass(kind, Message)):
        yield f"its messages must be classes that subclass Message, not {kind!r}"
        return
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    for each in info.fields:
        if not _is_plain(each.type):
            yield (
                f"{kind.__name__}.{each.name} cannot travel; "
                "make it an int, bool, str, bytes or Literal, or a tuple of those"
            )


def _is_plain(info: inspect.Type) -> bool:
    """A logged message is shared and run again elsewhere, so it is exact and cannot be changed."""
    match info:
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner):
            return _is_plain(inner)
        case inspect.TupleType(item_types=parts) | inspect.UnionType(types=parts):
            return all(map(_is_plain, parts))
    words = inspect.StrType | inspect.BytesType | inspect.LiteralType | inspect.EnumType
    return isinstance(info, words | inspect.IntType | inspect.BoolType | inspect.NoneType)
