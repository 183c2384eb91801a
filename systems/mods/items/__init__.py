"""Clear the marked squares to collect items, and throw them at opponents or use them yourself."""

from ecs_tetris import Help, Mod, Rules, Sound, Stat, single
from ecs_tetris.stacking import BotAdvice

from .advice import item_keys
from .data import ITEMS, Inventory, ItemCollected, ItemLanded, ItemReflected, ItemThrown, UseItem
from .effects import ReshapeStack, RushPieces
from .inventory import TAKE, THROW, CollectItems, PlantItems, UseItems
from .landing import LandItems
from .render import RenderInventory, RenderItemEvents

HELP = (
    "Clear a row with an item in it to collect the item. Items are used oldest first, on your "
    "target or on yourself. A harmful one shows in the top row, and lands when the piece locks."
)


def help_rows(rules: Rules) -> list[tuple[str, str]]:
    return [(item.label, item.does) for item in ITEMS.values()]


mod = Mod(
    "items",
    systems=[
        UseItems,
        RushPieces,
        CollectItems,
        LandItems,
        ReshapeStack,
        PlantItems,
        RenderInventory,
        RenderItemEvents,
    ],
    messages=[UseItem],
    declares=[
        THROW,
        TAKE,
        *(item.square for item in ITEMS.values()),
        Sound("item_get", ItemCollected, lambda event: event.kept),
        Sound("item_throw", ItemThrown, lambda event: event.target is not None),
        Sound("item_hit", ItemLanded, lambda event: not ITEMS[event.item].helps),
        Sound("item_help", ItemLanded, lambda event: ITEMS[event.item].helps),
        Sound("item_reflect", ItemReflected),
        Stat("items_used", "Items used", lambda tick: single(Inventory).used, hud=False),
        BotAdvice("items", keys=item_keys),
        Help("Items", HELP, help_rows),
    ],
)
