"""What players of the NES game watch: the tetris rate, the drought, piece counts and colours."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from components import Figure, Label, Level, Queue, Score, SquareKind, Tally
from ecs_tetris import Meta, Phase, Rules, Scope, Settings, Stat, System, Tick, assets, single
from ecs_tetris.stacking import shapes, square_kinds

LONG_BAR = "I"


class ClassicSettings(Settings):
    """What the classic mode shows."""

    scope = Scope.LOOK

    level_colours: Annotated[
        bool, Meta(description="Each level has its own colours, in place of the theme's")
    ] = True
    piece_counts: Annotated[bool, Meta(description="Show how many of each piece have come")] = True


def tetris_rate(tick: Tick) -> int:
    """Return the percentage of the lines that were cleared four at a time."""
    tetrises = sum(count for (_, lines), count in single(Tally).clears.items() if lines == 4)
    return 400 * tetrises // max(single(Score).lines, 1)


def drought(tick: Tick) -> int:
    """Return how many pieces have come since the last long bar."""
    return len(single(Queue).taken.rpartition(LONG_BAR)[2])


def longest_drought(tick: Tick) -> int:
    return max(map(len, single(Queue).taken.split(LONG_BAR)))


STATS = (
    Stat("tetris_rate", "Tetris rate", tetris_rate, "{}%".format),
    Stat("drought", "Drought", drought, best="low"),
    Stat("longest_drought", "Longest drought", longest_drought, best="low", hud=False),
)


def kinds_by_level(rules: Rules) -> list[Mapping[str, SquareKind]]:
    """Return the kinds of square in each level's colours. Other kinds keep their own."""
    palettes = tomllib.loads((assets() / "palettes" / "classic.toml").read_text("utf-8"))["level"]
    kinds = rules.derive(square_kinds)
    return [
        {name: replace(kind, colour=palette.get(name, kind.colour)) for name, kind in kinds.items()}
        for palette in palettes
    ]


class RenderClassic(System[ClassicSettings]):
    """Colours the pieces by level, and shows how many of each have come."""

    name = "render.classic"
    phase = Phase.RENDER
    after = ("render", "render_panels")
    before = ("render_effects",)

    def process(self, tick: Tick) -> None:
        if self.settings.level_colours:
            by_level = self.rules.derive(kinds_by_level)
            tick.view.kinds = by_level[single(Level).number % len(by_level)]
        if self.settings.piece_counts:
            taken = single(Queue).taken
            tick.view.figures += [
                Figure(Label(f"{kind} pieces", f"count_{kind}"), str(taken.count(kind)), "right")
                for kind in self.rules.derive(shapes)
            ]
