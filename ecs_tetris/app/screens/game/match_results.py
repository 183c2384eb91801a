"""The page of a match's results, whether it has just been played or is a replay's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from math import ceil

from ecs_tetris.app.ui.scene import Graph, Lead, Page, Table
from ecs_tetris.engine import TICKS_PER_SECOND, clock
from ecs_tetris.play.standings import TEAM_COLOURS, ordinal
from ecs_tetris.storage.matches import CURVE_TICKS, Effort, Entrant
from ecs_tetris.versus.teams import team_name

_RATES = ("APM", "PPS", "APP")
_FEW = 8
"""With more players than this, the best few are listed first, and only one player's rounds."""
_PODIUM, _SERIES, _SMOOTHING = 5, 3, 3


def match_page(
    title: str, entrants: Sequence[Entrant], stats: Mapping[str, Mapping[str, str]] | None = None
) -> Page:
    """It is about the one person who played here, or else the winner.

    `stats` has the text of each mod's statistic, by its label and the player's name.
    """
    people = [one for one in entrants if one.person]
    own = people[0] if len(people) == 1 else entrants[0]
    total, apm = own.total, "Attack a minute" if people == [own] else f"APM · {own.name}"
    figures = (
        (apm, f"{total.apm:.1f}"),
        ("Pieces a second", f"{total.pps:.2f}"),
        ("Attack a piece", f"{total.attack_a_piece:.2f}"),
        ("Knock-outs", str(total.knockouts))
        if len(entrants) > 2
        else ("Lines sent", str(total.sent)),
    )
    table = _standings(entrants, own, stats or {})
    tables, rest = [table], []
    if len(entrants) > _FEW:
        shown = sorted({*range(_PODIUM), entrants.index(own)})
        rows = tuple(table.rows[index] for index in shown)
        tables = [replace(table, rows=rows, highlight=shown.index(entrants.index(own)))]
        rest = [replace(table, highlight=None, title="Everyone")]
    if len(own.rounds) > 1:
        tables += _rounds(entrants, own)
    return Page(
        _verdict(entrants, people),
        content=(_graph(entrants, own), *tables, *rest),
        subtitle=title,
        style="dialog",
        lead=_lead(entrants, own, people == [own]),
        figures=figures,
    )


def _side(entrant: Entrant) -> str:
    return entrant.name if entrant.team is None else team_name(entrant.team)


def _verdict(entrants: Sequence[Entrant], people: Sequence[Entrant]) -> str:
    if len(people) == 1 and people[0].won:
        return "YOU WIN"
    return f"{_side(entrants[0])} wins" if entrants[0].won else "Nobody wins"


def _lead(entrants: Sequence[Entrant], own: Entrant, yours: bool) -> Lead:
    sides = {_side(one): one for one in (own, *entrants)}
    if len(sides) == 2 or len(entrants) == 2:
        other = next(
            one for one in entrants if one is not own and (one.team is None or one.team != own.team)
        )
        label = f"{_side(own)} against {_side(other)}"
        return Lead(f"{own.wins} – {other.wins}", label, won=own.won)
    who = "Your place" if yours and own.team is None else _side(own)
    if sum(one.place == own.place for one in sides.values()) > 1:
        who += ", shared"
    last = own.rounds[-1] if len(own.rounds) == 1 else None
    by = f" · knocked out by {last.out_by}" if last and last.out_by and not own.won else ""
    return Lead(f"{ordinal(own.place)} of {len(sides)}", who + by, won=own.won)


def _rates(effort: Effort) -> tuple[str, str, str]:
    return f"{effort.apm:.1f}", f"{effort.pps:.2f}", f"{effort.attack_a_piece:.2f}"


def _standings(
    entrants: Sequence[Entrant], own: Entrant, stats: Mapping[str, Mapping[str, str]]
) -> Table:
    teams, rounds = own.team is not None, len(own.rounds) > 1

    def row(one: Entrant) -> tuple[str, ...]:
        team = [_side(one).split()[0]] if teams else []
        wins = [str(one.wins)] if rounds else []
        texts = (by_name.get(one.name, "") for by_name in stats.values())
        total = one.total
        return (
            str(one.place),
            one.name,
            *team,
            *wins,
            str(total.knockouts),
            *_rates(total),
            *texts,
        )

    optional = (name for name, shown in (("Team", teams), ("Won", rounds)) if shown)
    headings = ("#", "Player", *optional, "K.O.", *_RATES, *stats)
    align = ("><<" if teams else "><").ljust(len(headings), ">")
    return Table(tuple(map(row, entrants)), headings, align, entrants.index(own))


def _rounds(entrants: Sequence[Entrant], own: Entrant) -> list[Table]:
    """Of two, both are listed by round. Of more, each has a table, the player's own first."""
    headings = ("Place", "Time", "K.O.", *_RATES)

    def cells(effort: Effort) -> tuple[str, ...]:
        return ordinal(effort.place), clock(effort.ticks), str(effort.knockouts), *_rates(effort)

    listed = [own, *(one for one in entrants if one is not own and len(entrants) <= _FEW)]
    if len(entrants) == 2:
        rows = tuple(
            ("" if one is not own else str(number + 1), one.name, *cells(effort))
            for number in range(len(own.rounds))
            for one in listed
            if (effort := one.rounds[number])
        )
        return [Table(rows, ("Round", "Player", *headings), "><>>>>>>", title="By round")]
    return [
        Table(
            tuple((str(at + 1), *cells(effort)) for at, effort in enumerate(one.rounds) if effort),
            ("Round", *headings),
            ">" * 7,
            title=f"{one.name}, by round",
        )
        for one in listed
    ]


def _graph(entrants: Sequence[Entrant], own: Entrant) -> Graph:
    """Charts each side's attack a minute through all the rounds, one after the other."""
    rounds = zip(*(one.rounds for one in entrants), strict=True)
    lengths = [max((effort.ticks for effort in each if effort), default=0) for each in rounds]
    series: dict[str, list[float]] = {}
    for one in (own, *(one for one in entrants if one is not own)):
        # A line ends where its player went out of the last round.
        own_lengths = [*lengths[:-1], *(last.ticks if last else 0 for last in one.rounds[-1:])]
        rates = [
            _recent_apm(effort, step)
            for ticks, effort in zip(own_lengths, one.rounds, strict=True)
            for step in range(ceil(ticks / CURVE_TICKS))
        ]
        pairs = zip_longest(series.get(_side(one), ()), rates, fillvalue=0.0)
        series[_side(one)] = [round(sum(pair), 1) for pair in pairs]
    shown = tuple((name, tuple(rates)) for name, rates in series.items())
    teams = dict.fromkeys(one.team for one in (own, *entrants))
    colours = tuple(TEAM_COLOURS[team] for team in teams if team is not None)
    step = f"× {CURVE_TICKS // TICKS_PER_SECOND} s"
    return Graph("Attack a minute", shown[: len(colours) or _SERIES], across=step, colours=colours)


def _recent_apm(effort: Effort | None, step: int) -> float:
    """Return the rate over the last few steps of a curve, or 0 once its player is out."""
    if not effort or step >= len(effort.curve) or step * CURVE_TICKS >= effort.ticks:
        return 0.0
    first = max(step + 1 - _SMOOTHING, 0)
    ticks = min((step + 1) * CURVE_TICKS, effort.ticks) - first * CURVE_TICKS
    return Effort(ticks=ticks, attack=effort.curve[step] - (0, *effort.curve)[first]).apm
