"""How a player comes by items, and uses them."""

import esper

from components import FullRows, FullRowsFound, KeyChanged, Piece, PieceSpawned, Playfield, Square
from ecs_tetris import Action, Phase, System, Tick, single
from ecs_tetris.stacking import playfield

from .data import BY_KIND, ITEMS, Inventory, ItemCollected, ItemSettings, ItemThrown, UseItem

THROW = Action("throw_item", "Throw item", ["T"], pad=["RT"], shared=(["T"], ["L"]))
TAKE = Action("use_item", "Use item", ["G"], pad=["LT"], shared=(["G"], ["K"]))
USEFUL_ALONE = [item for item in ITEMS.values() if item.helps and item.name != "mirror"]


class PlantItems(System[ItemSettings]):
    """Turns one square of every few new pieces into an item. Alone, you get only useful ones."""

    phase = Phase.SPAWN
    after = ("spawn",)
    reads = (PieceSpawned,)
    reactive = True

    def process(self, tick: Tick) -> None:
        inventory, stream = single(Inventory), tick.random("items")
        for spawned in self.read(PieceSpawned):
            inventory.dealt += spawned.new
            if spawned.new and inventory.dealt % self.settings.every == 0:
                items = ITEMS.values() if tick.opponents else USEFUL_ALONE
                item = stream.choice([item for item in items for _ in range(item.odds)])
                square = stream.choice(esper.component_for_entity(spawned.piece, Piece).squares)
                esper.component_for_entity(square, Square).kind = item.kind


class CollectItems(System[ItemSettings]):
    """Puts the items in the rows about to go into the inventory, while it has room."""

    phase = Phase.CLEAR
    part_of = "remove_full_rows"
    reads = (FullRowsFound,)
    emits = (ItemCollected,)
    reactive = True

    def process(self, tick: Tick) -> None:
        self.read()
        field, inventory = single(Playfield), single(Inventory)
        for y in sorted(set(single(FullRows).rows)):
            for x, square in sorted(field.squares[y].items()):
                if item := BY_KIND.get(esper.component_for_entity(square, Square).kind):
                    if kept := len(inventory.items) < self.settings.slots:
                        inventory.items.append(item.name)
                    tick.emit(ItemCollected(item.name, (x, y), kept))


class UseItems(System):
    """Uses the oldest item: one key throws it at the target, and one uses it on yourself."""

    phase = Phase.INPUT
    reads = (KeyChanged,)
    emits = (ItemThrown, UseItem)
    reactive = True

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Inventory())

    def process(self, tick: Tick) -> None:
        inventory = single(Inventory)
        for key in self.read(KeyChanged):
            if key.down and key.action in (THROW.name, TAKE.name) and inventory.items:
                use = UseItem(inventory.items[0])
                if key.action == TAKE.name:
                    gone = tick.emit(use)
                else:
                    gone = tick.send(use)
                    tick.emit(ItemThrown(use.item, tick.target if gone else None))
                if gone:
                    del inventory.items[0]
                    inventory.used += 1

    def report(self) -> dict[str, object]:
        return {"items": list(single(Inventory).items)}
