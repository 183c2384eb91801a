"""The view: one board as plain data, written by render systems and painted by a front end.

Positions are in cells, with x to the right and y up from the bottom left of the playfield.
A colour is `"#rrggbb"` or a name in `PALETTE`, which each theme tunes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Self

PALETTE = ("cyan", "blue", "orange", "yellow", "green", "purple", "red", "grey", "white")

Side = Literal["left", "right", "bottom"]


class Label(str):
    """Words on screen, with an `id` by which code can find them however they are worded."""

    id: str

    def __new__(cls, text: str, id: str = "") -> Self:
        label = super().__new__(cls, text)
        label.id = id or text
        return label


def _id_of(label: str) -> str:
    return label.id if isinstance(label, Label) else label


@dataclass(frozen=True, slots=True)
class Sprite:
    """A picture in a PNG file. Declare it, and its file is checked when the mod loads."""

    name: str
    file: Path
    glyph: str = ""
    """One or two characters that stand for it as an `Image` in a terminal."""


@dataclass(frozen=True, slots=True)
class Backdrop:
    """Scenery in a TOML file, as themes have. Declare it, and it is checked when the mod loads."""

    name: str
    file: Path


@dataclass(frozen=True, slots=True)
class SquareKind:
    """How one kind of square looks. `name` is its one character in a board written as text."""

    name: str
    colour: str = "grey"
    glyph: str = ""
    """One or two characters that stand for it in a terminal. A plain block if empty."""
    picture: tuple[str, ...] = ()
    """Pixel art, top row first: `.` is clear, `#` the colour, `+` lighter, `-` darker,
    `o` white and `x` black. A shaded block if empty."""
    sprite: Sprite | None = None
    """It is drawn in place of `picture`, in its own colours."""


class Tile(NamedTuple):
    """What one cell shows."""

    kind: str
    opacity: float = 1.0
    ghost: bool = False
    """Drawn hollow: a place where a piece would be."""
    glow: float = 0.0
    """From 0 to 1, how far toward white."""
    colour: str = ""
    """Replaces the kind's colour."""
    outline: str = ""
    """The colour of a line around it."""


class Preview(NamedTuple):
    """A piece in a panel, as `(x, y, tile)` from its own bottom left."""

    tiles: tuple[tuple[int, int, Tile], ...]


class Panel(NamedTuple):
    """A titled box of pieces beside the playfield, with room for `slots` of them."""

    title: str
    pieces: tuple[Preview, ...]
    side: Side = "right"
    slots: int = 1

    @property
    def id(self) -> str:
        return _id_of(self.title)


class Figure(NamedTuple):
    """A labelled value, such as the score."""

    label: str
    value: str
    side: Side = "left"

    @property
    def id(self) -> str:
        return _id_of(self.label)


class Badge(NamedTuple):
    """A coloured chip that shows for as long as it is drawn, such as a running combo.

    It stands in for any caption whose text has the same id.
    """

    label: str
    value: str
    colour: str = "white"

    @property
    def id(self) -> str:
        return _id_of(self.label)


class Hud(NamedTuple):
    """A mode's choice among the figures, by their ids. The view still holds them all."""

    order: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    lead: str = ""
    """This figure is three times the size of the others."""
    remaining: str = ""
    """This text stands large and faint behind the squares."""
    gap: bool = False
    """A timed run is compared with the player's best."""

    def shown(self, figures: list[Figure]) -> list[Figure]:
        """Return the figures to paint: those in `order`, then the rest, and the lead last."""
        if not (self.order or self.hidden or self.lead):
            return figures
        places = {name: index - len(self.order) for index, name in enumerate(self.order)}
        places[self.lead] = 1
        kept = [figure for figure in figures if figure.id not in self.hidden]
        return sorted(kept, key=lambda figure: places.get(figure.id, 0))


class Meter(NamedTuple):
    """A bar along one side of the playfield. The lowest `urgent` of its `value` stands out."""

    label: str
    value: int
    maximum: int
    colour: str = "red"
    side: Side = "left"
    urgent: int = 0

    @property
    def id(self) -> str:
        return _id_of(self.label)


class Overlay(NamedTuple):
    """A shape drawn over the playfield, inside the given box."""

    shape: Literal["box", "frame", "disc"]
    x: float
    y: float
    width: float
    height: float
    colour: str = "white"
    opacity: float = 1.0


class Image(NamedTuple):
    """A sprite drawn over the playfield, stretched to the given box."""

    sprite: Sprite
    x: float
    y: float
    width: float = 1
    height: float = 1
    opacity: float = 1.0


class Text(NamedTuple):
    """A line of text over the playfield, centred on a point and about `size` cells high."""

    text: str
    x: float
    y: float
    size: float = 0.8
    colour: str = "white"
    opacity: float = 1.0


class Caption(NamedTuple):
    """Words that show for `life` ticks. A system can find its own again by their `group`."""

    text: str
    colour: str = "white"
    large: bool = False
    group: str = ""
    life: int = 100
    age: int = 0

    @property
    def id(self) -> str:
        """One with the id `perfect` is written across the playfield."""
        return _id_of(self.text)


class Effect(NamedTuple):
    """An animation that plays over the running game for `life` ticks.

    `flash` lights the cells, `clear` sweeps them away, `trail` streaks down through them,
    `burst` throws sparks from them and `shards` breaks them into pieces. `shake` jolts the whole
    board, and `bump` nudges it toward its one cell. `shine` lights the playfield up, and `crumble`
    lets every square fall.
    """

    name: Literal["flash", "clear", "trail", "burst", "shake", "shards", "bump", "shine", "crumble"]
    cells: tuple[tuple[int, int], ...] = ()
    colour: str = "white"
    life: int = 15
    age: int = 0


@dataclass(slots=True)
class View:
    """One frame of a board. It starts empty but for the captions and effects still playing."""

    width: int = 10
    height: int = 20
    headroom: int = 0
    """Rows shown above the playfield, outside its frame."""
    kinds: Mapping[str, SquareKind] = field(default_factory=dict)
    tiles: dict[tuple[int, int], Tile] = field(default_factory=dict)
    panels: list[Panel] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    meters: list[Meter] = field(default_factory=list)
    overlays: list[Overlay] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    danger: bool = False
    """The player is close to losing: the board warns and the music quickens."""
    headline: str = ""
    """For the window's title, such as the score."""
    results: list[Figure] = field(default_factory=list)
    """The summary of a game that is over."""
    splits: tuple[int, ...] = ()
    """The tick of each milestone (every tenth line) so far."""
    images: list[Image] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    scale: int = 1
    """How many times the usual size a cell is. The window already fills its room with them."""
    hud: Hud = field(default_factory=Hud)
    badges: list[Badge] = field(default_factory=list)
    in_play: set[tuple[int, int]] = field(default_factory=set)
    """The cells of falling pieces, which a theme with connected squares keeps off the stack."""
    level: int = 1
    """The backdrop changes with it."""
    backdrop: Backdrop | None = None
    """This takes the place of the theme's scenes."""
    pieces: int = 0
    """How many have been placed. The legend fades after ten."""
    lost: bool = False
    """The game has ended in a top-out, so its squares are faded."""
    attacks: tuple[int, ...] = ()
    """The lines of each attack in the garbage meter, oldest first."""
    cap: int = 0
    """At most this many of those lines rise at a time."""

    def announce(self, group: str, *captions: Caption) -> None:
        """Show captions as a group, in place of those that are left of it."""
        self.captions = [caption for caption in self.captions if caption.group != group]
        self.captions += [caption._replace(group=group) for caption in captions]
