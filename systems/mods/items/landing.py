"""When an item that has reached a board takes effect."""

import esper

from components import TurnEnded
from ecs_tetris import Phase, System, Tick, single
from ecs_tetris.stacking import playfield, rising_is_held

from .data import ITEMS, Incoming, ItemLanded, ItemReflected, UseItem


class LandItems(System):
    """Lands a helpful item at once, and a harmful one when the piece in play has locked.

    That leaves time to put up a mirror, which stops an opponent's item even if they are out.
    Nothing lands while rows are kept from rising.
    """

    phase = Phase.GARBAGE
    reads = (UseItem, TurnEnded)
    emits = (ItemLanded, ItemReflected)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Incoming())

    def process(self, tick: Tick) -> None:
        incoming = single(Incoming)
        incoming.waiting += self.read(UseItem)
        turn_ended = bool(self.read(TurnEnded))
        if incoming.waiting and not rising_is_held():
            waiting, incoming.waiting = incoming.waiting, []
            for use in sorted(waiting, key=lambda use: not ITEMS[use.item].helps):
                harmful = not ITEMS[use.item].helps
                if harmful and incoming.mirrors and use.sender is not None:
                    incoming.mirrors -= 1
                    tick.send(UseItem(use.item, reflected=True), to=use.sender)
                    tick.emit(ItemReflected(use.item, use.sender))
                elif harmful and not turn_ended:
                    incoming.waiting.append(use)
                else:
                    incoming.mirrors += use.item == "mirror"
                    tick.emit(ItemLanded(use.item, use.sender, use.reflected))

    def report(self) -> dict[str, object]:
        incoming = single(Incoming)
        return {"incoming": [use.item for use in incoming.waiting], "mirrors": incoming.mirrors}
