"""Pairs of coloured blobs fall. Four that touch vanish, and chains send garbage."""

from pathlib import Path

from ecs_tetris import Help, Mod, Rules, Sound, Stat, single
from ecs_tetris.stacking import BotAdvice, KickTable, PieceSet

from . import bot, chain, controls, garbage, looks, render, scoring
from .components import ChainTally, GroupsPopped
from .settings import PairsSettings

HERE = Path(__file__).parent


def explain(rules: Rules) -> list[tuple[str, ...]]:
    """Return what the smallest chain of each length earns and sends, for the help page."""
    settings, points = rules[PairsSettings], 0
    rows: list[tuple[str, ...]] = []
    for link in range(1, 6):
        points += settings.points(link, [("R", settings.group)])
        sent = points // settings.points_per_garbage
        rows.append((f"{link}-chain", f"{points:,} points, {sent} garbage"))
    return [*rows, ("All clear", f"{settings.all_clear:,} more points")]


mod = Mod(
    "pairs",
    systems=[
        controls.ForgetKeys,
        controls.TurnInGap,
        chain.VanishBlobs,
        chain.DropBlobs,
        chain.PopGroups,
        scoring.ScoreChains,
        garbage.RainGarbage,
        render.RenderBlobs,
        render.RenderChains,
        render.RenderPairsFigures,
    ],
    off=["find_full_rows", "remove_full_rows", "scoring"],
    sets={
        "playfield.width": 6,
        "playfield.height": 12,
        "pieces.set": "pairs",
        "pieces.kicks": "pairs",
        "pieces.previews": 2,
        "pieces.hold": False,
        "lock.lock_out": False,
        "garbage.cap": 30,
        "garbage.wait_ms": 1500,
    },
    declares=[
        PieceSet("pairs", HERE / "pieces.toml"),
        KickTable("pairs", HERE / "kicks.toml"),
        BotAdvice("pairs", judge=bot.judge),
        *looks.KINDS.values(),
        *looks.SPRITES.values(),
        Stat("longest_chain", "Best chain", lambda tick: single(ChainTally).longest),
        Stat("blobs", "Blobs", lambda tick: single(ChainTally).blobs, hud=False),
        Stat("all_clears", "All clears", lambda tick: single(ChainTally).all_clears, hud=False),
        Sound("clear1", GroupsPopped, lambda popped: popped.link == 1),
        Sound("clear2", GroupsPopped, lambda popped: popped.link == 2),
        Sound("clear3", GroupsPopped, lambda popped: popped.link == 3),
        Sound("clear4", GroupsPopped, lambda popped: popped.link >= 4),
        Sound("perfect", GroupsPopped, lambda popped: popped.all_clear),
        Help(
            "Scoring",
            "Four blobs of a colour that touch vanish, with any garbage beside them. What is left "
            "falls, and may vanish in turn: that is a chain. Keep the crossed cell free.",
            explain,
        ),
    ],
)
