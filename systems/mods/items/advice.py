"""How bots use their items."""

from components import Playfield
from ecs_tetris import Rules, single
from ecs_tetris.stacking import stack_height

from .data import ITEMS, Inventory, ItemSettings
from .inventory import TAKE, THROW


def item_keys(rules: Rules, player: int) -> list[str]:
    """Throw what harms and put up mirrors. Save the rest for a high stack, if there is room."""
    items, field = single(Inventory).items, single(Playfield)
    if not items:
        return []
    if not ITEMS[items[0]].helps:
        return [THROW.name]
    crowded = len(items) >= min(rules[ItemSettings].slots, 3)
    due = items[0] == "mirror" or crowded or stack_height(field) > field.height // 2
    return [TAKE.name] if due else []
