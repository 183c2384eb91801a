"""Lays a level out: from its plan and the seed, or from text."""

from collections.abc import Sequence

import esper

from ecs_tetris import TICKS_PER_SECOND, SettingError, Stream, Tick, UserError, single

from .arena import add, beyond, hero, lift, put, remove
from .components import Arena, Egg, Hero, Round, Spot
from .paths import CLOCKWISE
from .settings import BeastSettings, LevelPlan
from .things import BLOCK, COMMON, EGG, EMPTY, HATCHED, PARTS, PLAYER, STATIC, SUPER

MAX_WIDTH, MAX_HEIGHT = 64, 100
ELBOW_ROOM = 2
"""The corner where the player starts is clear for this many cells each way."""


def lay_out(tick: Tick, rows: Sequence[str], settings: BeastSettings, plan: LevelPlan) -> None:
    """Replace all that is on the board, and start the level's clock."""
    arena, player = single(Arena), hero()
    for spot, entity in list(arena.things.items()):
        if entity == player:
            lift(arena, spot)
        else:
            remove(arena, spot)
    arena.width, arena.height = len(rows[0]), len(rows)
    seconds = plan.hatch_s
    for y, row in zip(reversed(range(len(rows))), rows, strict=True):
        for x, kind in enumerate(row):
            if kind == PLAYER:
                put(arena, player, (x, y))
            elif kind == EGG:
                hatches = tick.number + seconds * TICKS_PER_SECOND
                esper.add_component(add(arena, kind, (x, y)), Egg(hatches))
                seconds += settings.hatch_gap_s
            elif kind != EMPTY:
                add(arena, kind, (x, y))
    played = single(Round)
    played.began, played.cleared = tick.number, None
    single(Hero).arrived = tick.number


def scatter(tick: Tick, settings: BeastSettings, level: int) -> list[str]:
    """Return a level as text. A seed gives the same one however those before it were played."""
    plan, random = settings.levels[level - 1], tick.random(f"beast.level.{level}")
    foes = COMMON * plan.common + SUPER * plan.super + EGG * plan.eggs + HATCHED * plan.hatched
    far = random.shuffled(_cells_from(settings, settings.safe_distance))
    placed = {(0, 0): PLAYER, **dict(zip(far, foes, strict=False))}
    for kind, count in ((STATIC, plan.static), (BLOCK, plan.blocks)):
        free = [spot for spot in _cells_from(settings, ELBOW_ROOM) if spot not in placed]
        order = _apart_first(free, random) if kind == STATIC else random.shuffled(free)
        placed |= dict.fromkeys(order[:count], kind)
    return [
        "".join(placed.get((x, down), EMPTY) for x in range(settings.width))
        for down in range(settings.height)
    ]


def _cells_from(settings: BeastSettings, distance: int) -> list[Spot]:
    """Return the cells at least that far from the top left, as column and row."""
    columns, rows = range(settings.width), range(settings.height)
    return [(x, down) for down in rows for x in columns if max(x, down) >= distance]


def _apart_first(spots: Sequence[Spot], random: Stream) -> list[Spot]:
    """Static blocks that do not touch each other cannot wall anything in."""
    apart: dict[Spot, None] = {}
    touching = []
    for spot in random.shuffled(spots):
        if any(beyond(spot, step) in apart for step in CLOCKWISE):
            touching.append(spot)
        else:
            apart[spot] = None
    return [*apart, *touching]


def check_plans(settings: BeastSettings) -> None:
    room = len(_cells_from(settings, ELBOW_ROOM))
    far = len(_cells_from(settings, settings.safe_distance))
    board = f"a {settings.width}×{settings.height} board"
    for level, plan in enumerate(settings.levels, 1):
        if not plan.foes:
            fault = "has nothing to crush; give it common, super, eggs or hatched"
        elif (total := plan.blocks + plan.static + plan.foes) > room:
            fault = (
                f"does not fit: it has {total} blocks, beasts and eggs, and {board} has room "
                f"for {room}; use fewer, or a larger board"
            )
        elif plan.foes > far:
            fault = (
                f"does not fit: it has {plan.foes} beasts and eggs, and {board} has {far} cells "
                f"that are {settings.safe_distance} or more from the start; use fewer, a larger "
                "board or a lower beast.safe_distance"
            )
        elif plan.super and not plan.static:
            fault = "cannot be won: super beasts are crushed only against static blocks; add some"
        elif not plan.blocks:
            fault = "cannot be won: it has no blocks to push; add some"
        else:
            continue
        blamed = ("levels", "width", "height", "safe_distance")
        raise SettingError(f"level {level} {fault}", *(f"beast.{name}" for name in blamed))


def check_text(rows: Sequence[str]) -> None:
    if (players := sum(row.count(PLAYER) for row in rows)) != 1:
        raise UserError(f"the board has {players} players; mark exactly one cell with {PLAYER}")
    if len(rows) > MAX_HEIGHT or len(rows[0]) > MAX_WIDTH:
        raise UserError(
            f"the board is {len(rows[0])}×{len(rows)}; give one of at most {MAX_WIDTH}×{MAX_HEIGHT}"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise UserError(
                f"row {number} of the board has {len(row)} cells, and row 1 has {len(rows[0])}; "
                "make every row the same length"
            )
        if unknown := set(row).difference(EMPTY, PLAYER, PARTS):
            raise UserError(
                f"row {number} of the board has {min(unknown)!r}; "
                f"use {EMPTY} for an empty cell, or one of {PLAYER}{''.join(PARTS)}"
            )
