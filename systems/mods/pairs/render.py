"""How pairs looks. These systems add to what the stock ones have drawn, or reword it."""

from math import pi, sin

import esper

from components import (
    Caption,
    Cell,
    Effect,
    Figure,
    Garbage,
    Image,
    Label,
    Owner,
    Piece,
    Playfield,
    Square,
    Text,
    Tile,
    View,
)
from ecs_tetris import Phase, System, Tick, query, single
from ecs_tetris.stacking import PieceSettings, cells_of, shapes

from .components import BlobsVanished, Dropped, GroupsPopped, Popping
from .looks import KINDS, SPRITES, STAND_INS
from .settings import PairsSettings
from .stack import COLOURS, Point, columns_of, entrance, find_groups, pile

HEADROOM = 2
SQUASH = 8
"""A blob is squashed for this many ticks as it lands."""
SIZES = 16
"""A popping blob swells and shrinks in steps this fine, since a window keeps each size."""
CHAIN_COLOURS = ("green", "cyan", "yellow", "orange", "purple")


class RenderBlobs(System[PairsSettings]):
    """Shows blobs falling and popping, joins those of a group, and marks where a pair will land."""

    phase = Phase.RENDER
    after = ("render",)

    def process(self, tick: Tick) -> None:
        view, field = tick.view, single(Playfield)
        view.headroom = HEADROOM
        view.kinds = {**view.kinds, **{kind.name: kind for kind in STAND_INS.values()}}
        view.tiles = {cell: tile for cell, tile in view.tiles.items() if not tile.ghost}
        if not tick.over:
            self._draw_falls(view, tick.number)
            self._draw_pops(view, tick.number)
        self._draw_joints(view)
        for _, (piece, _) in query(Piece, Owner):
            self._draw_pair(view, field, piece)
        x, y = entrance(field)
        if (x, y) not in view.tiles:
            view.texts.append(Text("×", x + 0.5, y + 0.5, 1.1, "red", 0.7))

    def _draw_falls(self, view: View, now: int) -> None:
        for _, (fall, cell) in sorted(query(Dropped, Cell), key=lambda each: each[1][1].y):
            age = now - fall.since
            if age < fall.ticks:
                y = cell.y + fall.rows * (1 - (age / fall.ticks) ** 2)
                animate(view, (cell.x, cell.y), y)
            elif age < fall.ticks + SQUASH:
                give = 0.2 * sin(pi * (age - fall.ticks) / SQUASH)
                animate(view, (cell.x, cell.y), cell.y, 1 + give, 1 - give)

    def _draw_pops(self, view: View, now: int) -> None:
        for _, (popping, cell) in query(Popping, Cell):
            done = (now - popping.since) / (popping.until - popping.since)
            # It swells for most of the time, and then shrinks to nothing.
            size = 1 + 0.25 * done if done < 0.7 else 1.175 * (1 - done) / 0.3
            size = round(size * SIZES) / SIZES
            if animate(view, (cell.x, cell.y), cell.y + (1 - size) / 2, size, size, "_popping"):
                view.tiles[cell.x, cell.y] = view.tiles[cell.x, cell.y]._replace(colour="white")

    def _draw_joints(self, view: View) -> None:
        locked = {(cell.x, cell.y) for _, cell in query(Cell)}
        still = {at: tile for at, tile in view.tiles.items() if at in locked}
        for (x, y), tile in still.items():
            for dx, dy, way in (1, 0, "across"), (0, 1, "up"):
                if tile.kind in COLOURS and still.get((x + dx, y + dy)) == tile:
                    sprite = SPRITES[f"{KINDS[tile.kind].colour}_{way}"]
                    view.images.insert(0, Image(sprite, x + dx / 2, y + dy / 2, 1, 1, tile.opacity))

    def _draw_pair(self, view: View, field: Playfield, piece: Piece) -> None:
        """Mark the blob that the pair turns about, and startle those that it is about to pop."""
        cells = cells_of(self.rules.derive(shapes)[piece.kind], piece)
        view.images.append(Image(SPRITES["pivot"], piece.x + 1, piece.y + 1))
        if not self.rules[PieceSettings].ghost:
            return
        kinds = "".join(esper.component_for_entity(each, Square).kind for each in piece.squares)
        columns, landed = pile(columns_of(field), cells, kinds)
        for (x, y), kind in zip(landed, kinds, strict=True):
            if (x, y) not in view.tiles:
                view.tiles[x, y] = Tile(kind, ghost=True)
                if kind in KINDS:
                    sprite = SPRITES[KINDS[kind].colour]
                    view.images.append(Image(sprite, x + 0.25, y + 0.25, 0.5, 0.5, 0.8))
        for group in find_groups(columns, landed, self.settings.group):
            for cell in group.cells:
                if cell not in landed:
                    animate(view, cell, cell[1], pose="_popping")


def animate(
    view: View, cell: Point, y: float, width: float = 1, height: float = 1, pose: str = ""
) -> bool:
    """Draw the blob of a cell at another height and size. Return whether it is drawn."""
    tile = view.tiles.get(cell)
    if tile is None or tile.kind not in KINDS:
        return False
    del view.tiles[cell]
    if y > view.height + view.headroom - 1:
        return False
    sprite = SPRITES[KINDS[tile.kind].colour + pose]
    view.images.append(Image(sprite, cell[0] + (1 - width) / 2, y, width, height, tile.opacity))
    view.tiles.setdefault((cell[0], round(y)), tile._replace(kind=STAND_INS[tile.kind].name))
    return True


class RenderChains(System):
    """Announces each link of a chain, and throws sparks from the blobs that vanish."""

    phase = Phase.RENDER
    after = ("render_effects",)
    reads = (GroupsPopped, BlobsVanished)

    def process(self, tick: Tick) -> None:
        view = tick.view
        # The stock flash and sweep are square, and a group is no row.
        view.effects = [each for each in view.effects if each.name not in ("flash", "clear")]
        for event in self.read():
            match event:
                case GroupsPopped():
                    view.announce("chain", *captions(event))
                case BlobsVanished(blobs):
                    for name, kind in KINDS.items():
                        if cells := tuple((x, y) for x, y, each in blobs if each == name):
                            view.effects.append(Effect("burst", cells, kind.colour, life=24))


def captions(popped: GroupsPopped) -> list[Caption]:
    found = []
    if popped.link > 1:
        colour = CHAIN_COLOURS[min(popped.link - 2, len(CHAIN_COLOURS) - 1)]
        found.append(Caption(f"{popped.link}-chain", colour, large=True))
    if (colours := len({group.colour for group in popped.groups})) > 1:
        found.append(Caption(f"{colours} colours", "cyan"))
    if popped.all_clear:
        found.append(Caption(Label("All clear", "perfect"), "yellow", large=True, life=150))
    return found


class RenderPairsFigures(System):
    """Measures garbage and danger in blobs, and leaves out the figures that are about rows."""

    phase = Phase.RENDER
    after = ("render", "render_panels", "render_results")

    def process(self, tick: Tick) -> None:
        view, field = tick.view, single(Playfield)
        view.figures, view.results = reworded(view.figures), reworded(view.results)
        view.meters = [
            meter._replace(maximum=field.width * field.height) if meter.id == "garbage" else meter
            for meter in view.meters
        ]
        pending = sum(attack.lines for attack in single(Garbage).pending)
        if pending:
            view.texts.append(Text(f"+{pending}", field.width - 1, field.height - 0.5, 0.7, "red"))
        x, top = entrance(field)
        height = len(columns_of(field)[x]) + pending // field.width
        view.danger = tick.over is None and height > top - 3


def reworded(figures: list[Figure]) -> list[Figure]:
    return [
        figure._replace(label=Label("Groups", "lines")) if figure.id == "lines" else figure
        for figure in figures
        if figure.id not in ("longest_combo", "longest_back_to_back")
    ]
