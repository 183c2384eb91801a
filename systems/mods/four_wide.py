"""A combo in a well four wide: every piece must clear a line."""

from typing import Annotated

from msgspec.structs import replace

from components import Streak, Tally, Text, TurnEnded
from ecs_tetris import Adjustment, Help, Meta, Mod, Phase, Settings, Stat, System, Tick, single
from ecs_tetris.stacking import PlayfieldSettings
from systems.mods.drill import DealWanted, RoundEnded, Rounds

WIDTH = 4


class FourWideSettings(Settings):
    """The four-wide drill."""

    rows: Annotated[
        int, Meta(ge=1, le=3, description="Rows of three squares that each combo starts from")
    ] = 1


class FourWide(System[FourWideSettings]):
    """Lays out the first squares of a combo, and ends the round when a piece clears nothing."""

    phase = Phase.SCORE
    after = ("end_turn",)
    reads = (TurnEnded,)
    amends = (DealWanted,)
    emits = (RoundEnded,)
    reactive = True

    def process(self, tick: Tick) -> None:
        for turn in self.read(TurnEnded):
            if not turn.lines:
                tick.emit(RoundEnded(False, "Broken"))

    def amend(self, tick: Tick, event: DealWanted) -> None:
        event.queue = "".join(tick.random("four_wide").shuffled("IJLOSTZ"))
        # An O cannot start, nor can one of S and Z. So the gap suits one of the first two pieces.
        row = ".GGG" if "Z" in event.queue[:2] else "GGG."
        event.board = (row,) * self.settings.rows


class RenderFourWide(System):
    """States the rule until a combo is under way."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        if not (tick.over or single(Rounds).pause) and single(Streak).combo < 1:
            for down, line in enumerate(("Each piece", "must clear", "a line")):
                tick.view.texts.append(Text(line, WIDTH / 2, 11 - down, 0.65))


mod = Mod(
    "four_wide",
    systems=[FourWide, RenderFourWide],
    needs=["drill"],
    declares=[
        Adjustment("four_wide", lambda rules: replace(rules[PlayfieldSettings], width=WIDTH)),
        Stat("best_combo", "Best combo", lambda tick: single(Tally).longest_combo),
        Help("Four-wide", "A piece that clears no line costs a life. Look ahead, and use hold."),
    ],
)
