"""The attacks and pace of TETR.IO's league: surge, bonuses, the opener and the late game."""

from ecs_tetris import Help, Mod, Sound

from .attack import KeepChain, LeagueAttack, Opener, Surged
from .pace import LateGravity
from .render import RenderLeague

HELP = Help(
    "League",
    "Quads, spins and perfect clears build a back-to-back chain. A long chain charges a surge, "
    "which goes out when a plain clear breaks it. Early attacks cancel double, and late ones grow.",
)

mod = Mod(
    "league",
    systems=[LateGravity, KeepChain, LeagueAttack, Opener, RenderLeague],
    declares=[HELP, Sound("surge", Surged)],
)
