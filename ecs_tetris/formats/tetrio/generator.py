"""TETR.IO's random numbers, and the pieces and holes that they give."""

from dataclasses import dataclass

WIDTH = 10
_MODULUS = 2_147_483_647
_MULTIPLIER = 16_807
_BAG = "ZLOSIJT"


@dataclass(slots=True)
class Generator:
    """This is the Park-Miller generator."""

    state: int

    def __post_init__(self) -> None:
        self.state = self.state % _MODULUS or _MODULUS - 1

    def below(self, limit: int) -> int:
        self.state = self.state * _MULTIPLIER % _MODULUS
        return (self.state - 1) * limit // (_MODULUS - 1)


def deal(seed: int, count: int, no_szo: bool = False) -> str:
    """Return whole bags, of at least that many pieces. `no_szo` keeps S, Z and O from leading."""
    generator, pieces = Generator(seed), list[str]()
    while len(pieces) < count:
        bag = list(_BAG)
        for place in range(len(bag) - 1, 0, -1):
            other = generator.below(place + 1)
            bag[place], bag[other] = bag[other], bag[place]
        while no_szo and not pieces and bag[0] in "SZO":
            bag.append(bag.pop(0))
        pieces += bag
    return "".join(pieces)


@dataclass(slots=True)
class Holes(Generator):
    """Picks the open column of each attack. Every line that rises uses up a number."""

    column: int | None = None

    def rise(self, lines: int) -> int:
        """Return the column of the oldest attack, as that many of its lines rise."""
        if self.column is None:
            self.column, lines = self.below(WIDTH), lines - 1
        for _ in range(lines):
            self.below(WIDTH)
        return self.column

    def next_attack(self) -> None:
        """Move on, as the oldest attack has all risen or been cancelled."""
        self.below(WIDTH)
        self.column = self.below(WIDTH)
