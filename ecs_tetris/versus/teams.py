"""Teams, which are numbered from 0 and called by their colours, and how sides win and place."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Mapping, Sequence

COLOURS = ("red", "blue", "green", "yellow")


def team_name(team: int) -> str:
    return f"{COLOURS[team].capitalize()} team"


def deal_teams(wishes: Sequence[int | None], count: int) -> tuple[int, ...]:
    """Return each seat's team, or nothing without teams. Whoever has no wish joins the smallest."""
    if count < 2:
        return ()
    sizes = Counter(wish for wish in wishes if wish is not None)
    teams = []
    for team in wishes:
        if team is None or team >= count:
            team = min(range(count), key=sizes.__getitem__)
            sizes[team] += 1
        teams.append(team)
    # A team needs someone to play against.
    if len(teams) > 1 and len(set(teams)) == 1:
        teams[-1] = (teams[0] + 1) % count
    return tuple(teams)


def shares_win(sides: Sequence[int], winner: int | None, seat: int) -> bool:
    """Tell whether a seat is on the side of a round's or a match's winner, if there is one."""
    return winner is not None and sides[winner] == sides[seat]


def places_by_side(
    sides: Mapping[int, int], outs: Mapping[int, int], winners: Container[int] | None
) -> dict[int, int]:
    """Return the place of each seat whose side is out, or of all once the `winners` are known.

    `outs` has the tick on which each seat went out. A side's place goes by its last member.
    """
    lasted: dict[int, tuple[bool, float]] = {}
    for seat, side in sides.items():
        own = seat in (winners or ()), outs.get(seat, math.inf)
        lasted[side] = max(lasted.get(side, own), own)
    order = sorted(lasted.values())
    return {
        seat: 1 + len(order) - bisect_right(order, lasted[side])
        for seat, side in sides.items()
        if winners is not None or lasted[side][1] < math.inf
    }
