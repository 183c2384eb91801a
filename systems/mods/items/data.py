"""The items, and the settings, components, events and message that the systems share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from components import Sprite, SquareKind
from ecs_tetris import Message, Meta, Settings

ItemName = Literal["quake", "rubble", "junk", "rush", "sweep", "landslide", "mirror"]


@dataclass(frozen=True, slots=True)
class Item:
    name: ItemName
    kind: str
    """The character of the squares that carry it."""
    glyph: str
    colour: str
    helps: bool
    odds: int
    """How often it comes, against the others."""
    does: str

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def sprite(self) -> Sprite:
        return Sprite(self.name, Path(__file__).parent / "sprites" / f"{self.name}.png", self.glyph)

    @property
    def square(self) -> SquareKind:
        return SquareKind(self.kind, self.colour, self.glyph, sprite=self.sprite)


ITEMS: dict[ItemName, Item] = {
    item.name: item
    for item in (
        Item("quake", "~", "~~", "orange", False, 3, "Jolts the top four rows sideways"),
        Item("rubble", "%", "%%", "yellow", False, 3, "Drops three squares on the stack"),
        Item("junk", "+", "+2", "red", False, 3, "Raises two rows, which nothing cancels"),
        Item("rush", "!", "!!", "purple", False, 2, "Makes pieces fall fast for eight seconds"),
        Item("sweep", "-", "-3", "green", True, 3, "Takes away the bottom three rows"),
        Item("landslide", "$", "vv", "blue", True, 1, "Drops every square into the holes below"),
        Item("mirror", "=", "<>", "cyan", True, 2, "Sends the next harmful item back"),
    )
}
BY_KIND = {item.kind: item for item in ITEMS.values()}


class ItemSettings(Settings):
    """Items in pieces."""

    table = "items"

    every: Annotated[int, Meta(ge=1, le=1000, description="One piece in so many has an item")] = 7
    slots: Annotated[int, Meta(ge=1, le=6, description="How many items you can carry")] = 4


class UseItem(Message):
    """An item on its way to a board. It has no `sender` if a player has used it on themselves."""

    item: ItemName
    reflected: bool = False


@dataclass(slots=True)
class Inventory:
    """On the playfield: the items that have been collected, the next to be used first."""

    items: list[ItemName] = field(default_factory=list)
    dealt: int = 0
    """How many pieces have come."""
    used: int = 0


@dataclass(slots=True)
class Incoming:
    """On the playfield: the items that have reached it and are yet to take effect."""

    waiting: list[UseItem] = field(default_factory=list)
    mirrors: int = 0


@dataclass(slots=True)
class Rush:
    """On the playfield: the ticks for which pieces still fall fast."""

    ticks_left: int = 0


@dataclass(slots=True)
class ItemCollected:
    item: ItemName
    cell: tuple[int, int]
    kept: bool
    """The inventory had room for it."""


@dataclass(slots=True)
class ItemThrown:
    item: ItemName
    target: int | None
    """It is None if there was nobody to throw it at, and the player still has it."""


@dataclass(slots=True)
class ItemReflected:
    item: ItemName
    target: int


@dataclass(slots=True)
class ItemLanded:
    """An item takes effect now."""

    item: ItemName
    sender: int | None = None
    reflected: bool = False


@dataclass(slots=True)
class StackChanged:
    """An item has filled or emptied these cells."""

    item: ItemName
    cells: tuple[tuple[int, int], ...]
