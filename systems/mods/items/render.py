"""How items look. None of them hides any part of the board."""

from components import Caption, Effect, Figure, Image, Label, Meter, Overlay, Panel, Preview, Tile
from ecs_tetris import Phase, System, Tick, single

from .data import (
    ITEMS,
    Incoming,
    Inventory,
    ItemCollected,
    ItemLanded,
    ItemName,
    ItemReflected,
    ItemThrown,
    Rush,
    StackChanged,
)
from .effects import RUSH_TICKS


class RenderInventory(System):
    """Draws the inventory, the target, the items about to land, a mirror and a rush."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        view, incoming = tick.view, single(Incoming)
        items = [ITEMS[name] for name in single(Inventory).items]
        row = Preview(tuple((x, 0, Tile(item.kind)) for x, item in enumerate(items)))
        title = Label(items[0].label if items else "Items", "items")
        view.panels.append(Panel(title, (row,) if items else (), "left"))
        if tick.target is not None and len(tick.opponents) > 1:
            view.figures.append(Figure(Label("Target", "target"), name_of(tick, tick.target)))
        top = view.height - 1
        free = [x for x in range(view.width) if (x, top) not in view.tiles]
        for x, use in zip(free, incoming.waiting[:3], strict=False):
            view.images.append(Image(ITEMS[use.item].sprite, x, top))
        if incoming.mirrors:
            view.overlays.append(Overlay("frame", 0, 0, view.width, view.height, "cyan", 0.8))
            view.images += [Image(ITEMS["mirror"].sprite, x, top) for x in free[-1:]]
        if left := single(Rush).ticks_left:
            view.meters.append(Meter(Label("Rush", "rush"), left, RUSH_TICKS, "purple", "right"))


class RenderItemEvents(System):
    """Says what has hit whom, and shows where."""

    phase = Phase.RENDER
    reads = (ItemCollected, ItemThrown, ItemReflected, ItemLanded, StackChanged)

    def process(self, tick: Tick) -> None:
        effects = tick.view.effects
        for event in self.read():
            match event:
                case ItemCollected(item, cell, kept=True):
                    effects.append(Effect("burst", (cell,), ITEMS[item].colour, 30))
                case ItemCollected(item):
                    say(tick, item, "Items full")
                case ItemThrown(item, None):
                    say(tick, item, "No target")
                case ItemThrown(item, int(target)):
                    say(tick, item, f"{ITEMS[item].label} at {name_of(tick, target)}")
                case ItemReflected(item, target):
                    say(tick, item, f"{ITEMS[item].label} back at {name_of(tick, target)}")
                case ItemLanded(item, None):
                    say(tick, item, ITEMS[item].label)
                case ItemLanded(item, int(sender), reflected):
                    how = "back from" if reflected else "from"
                    say(tick, item, f"{ITEMS[item].label} {how} {name_of(tick, sender)}")
                case StackChanged(item, cells) if ITEMS[item].helps:
                    effects.append(Effect("clear", cells, ITEMS[item].colour, 20))
                case StackChanged(item, cells):
                    effects += [Effect("flash", cells, ITEMS[item].colour, 25), Effect("shake")]


def say(tick: Tick, item: ItemName, words: str) -> None:
    """Show a caption in an item's colour, in place of one that says the same."""
    others = [caption for caption in tick.view.captions if caption.text != words]
    tick.view.captions = [*others, Caption(words, ITEMS[item].colour, life=120)]


def name_of(tick: Tick, seat: int) -> str:
    return tick.opponents[seat].name if seat in tick.opponents else f"seat {seat + 1}"
