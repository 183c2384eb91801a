"""From the options of a game in TETR.IO to our own rules."""

import json

from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.formats.tetrio.recording import Key, RecordedGame
from ecs_tetris.stacking.rewards import CHAIN_CURVE

MODE = "league"
MODS = ("imported",)

_KNOWN: dict[str, tuple[object, ...]] = {
    "boardwidth": (10,),
    "boardheight": (20,),
    "bagtype": ("7-bag",),
    "kickset": ("SRS+", "SRS"),
    "spinbonuses": ("T-spins", "all-mini+", "none"),
    "are": (0,),
    "lineclear_are": (0,),
    "levels": (False,),
    "infinite_movement": (False,),
    "infinite_hold": (False,),
    "allow_harddrop": (True,),
    "stock": (0,),
    "map": ("",),
    "survivalmode": ("none",),
    "zenith": (False,),
    "objective_type": ("lines", "none"),
    "combotable": ("multiplier",),
    "roundmode": ("down",),
    "allclear_b2b": (0, 1),
    "garbagemultiplier": (1,),
    "garbageblocking": ("combo blocking",),
    "garbageentry": ("instant",),
    "garbageholesize": (1,),
    "garbagephase": (0,),
    "garbagequeue": (False,),
    "garbagecapincrease": (0,),
    "garbageabsolutecap": (0,),
    "garbageattackcap": (0,),
    "passthrough": ("zero",),
    "usebombs": (False,),
    "messiness_change": (1,),
    "messiness_inner": (0,),
    "messiness_nosame": (False,),
    "messiness_timeout": (0,),
}
"""Each of these options changes a rule, and we have the rule for only these values."""
_NEW_HOLES = 1_746_489_600
"""TETR.IO has picked holes as we do since this time, which is 6 May 2025."""
_TAKE_BACK = ("undo", "redo")


def rules_lacking(game: RecordedGame, date: int | None) -> list[str]:
    """Name each rule of the game that we do not have."""
    lacking = [
        f"{name} = {json.dumps(value)[:40]}"
        for name, known in _KNOWN.items()
        if (value := game.all_options.get(name, known[0])) not in known
    ]
    if game.players > 2:
        lacking.append("more than two players")
    if any(isinstance(data, Key) and data.key in _TAKE_BACK for _, _, data in game.events):
        lacking.append("undo")
    if date and date < _NEW_HOLES and any(kind == "interaction" for _, kind, _ in game.events):
        lacking.append("the garbage holes from before 6 May 2025")
    return lacking


def settings_for(game: RecordedGame) -> dict[str, object]:
    """Return the values that turn `MODE` into the game's rules, or the nearest that we have."""
    options = game.options
    return {
        "pieces.kicks": "srs" if options.kickset == "SRS" else "srs+",
        "pieces.spins": options.spinbonuses != "none",
        "pieces.all_spins": options.spinbonuses.startswith("all"),
        "pieces.flips": options.allow180,
        "pieces.hold": options.display_hold,
        "pieces.previews": min(options.nextcount, 7),
        # The log holds every fall and lock, and TETR.IO has no limit on upward kicks.
        "pieces.lifts": 10_000,
        "gravity.enabled": False,
        "lock.lock_out": not options.nolockout,
        "goal.lines": options.objective_count,
        "garbage.back_to_back": CHAIN_CURVE if options.b2bchaining else (1,),
        "garbage.perfect": min(options.allclear_garbage, 100) if options.allclears else 0,
        "garbage.wait_ms": _ms(options.garbagespeed),
        "garbage.cap": min(max(options.garbagecap, 1), 120),
        # TETR.IO counts no attack in a game played alone.
        "garbage.sent_percent": 100 if game.players > 1 else 0,
        "league.surge_from": min(options.b2bcharge_at, 1000) if options.b2bcharging else 0,
        "league.surge_lines": min(options.b2bcharge_base + 1, 100),
        "league.garbage_bonus": int(options.garbagespecialbonus),
        "league.perfect_chains": options.allclears and options.allclear_b2b > 0,
        "league.opener_pieces": min(options.openerphase, 1000),
        # Frames count from 0, and ticks from 1.
        "league.attack_after_ms": _ms(min(options.garbagemargin, game.frames) + 1),
        "league.attack_gain": min(options.garbageincrease, 1),
        "league.gravity_after_ms": _ms(min(options.gmargin, game.frames) + 1),
        "league.gravity_gain": min(options.gincrease, 1),
    }


def _ms(frames: int) -> float:
    return round(frames * 1000 / TICKS_PER_SECOND, 3)
