"""Counts what each player does in a match, and ranks them at its end."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from components import Garbage, Score
from ecs_tetris.engine import World, query
from ecs_tetris.storage.matches import Effort, Entrant
from ecs_tetris.versus import Match
from ecs_tetris.versus.teams import shares_win


def counters(game: World) -> tuple[Garbage, Score]:
    """Return the components that hold a game's figures, or empty ones if a mod has none."""
    game.enter()
    garbage, score = query(Garbage), query(Score)
    return garbage[0][1] if garbage else Garbage(), score[0][1] if score else Score()


class Player(NamedTuple):
    name: str
    game: World
    team: int | None = None


def knockouts_of(
    players: Mapping[int, Player], told: Mapping[int, int | None]
) -> dict[int, int | None]:
    """Return who knocked each seat out, oldest first. The first release does not say."""
    out = [seat for seat, one in players.items() if one.game.over not in (None, "goal")]
    out.sort(key=lambda seat: players[seat].game.tick)
    return {seat: told[seat] if told.get(seat) in players else None for seat in out}


class RoundEfforts:
    """Follows one round. Its games may have been closed by the time that it is summed up."""

    def __init__(self, players: Mapping[int, Player]) -> None:
        self._players = players
        self._counters = {seat: counters(one.game) for seat, one in players.items()}
        self._curves: dict[int, list[int]] = {seat: [] for seat in players}
        self.samples = 0

    def sample(self) -> None:
        """Add a point to each curve. Call this after each `CURVE_TICKS`."""
        self.samples += 1
        for seat, (garbage, _) in self._counters.items():
            self._curves[seat].append(garbage.sent + garbage.cancelled)

    def summed_up(
        self, places: Mapping[int, int], told: Mapping[int, int | None]
    ) -> dict[int, Effort]:
        players, efforts = self._players, {}
        outs = knockouts_of(players, told)
        if len(players) == 2:
            others = dict(zip(players, reversed([*players]), strict=True))
            outs = {s: others[s] if self._counters[others[s]][0].sent else None for s in outs}
        outs = {
            seat: by
            for seat, by in outs.items()
            if places[seat] > 1 or players[seat].team is not None
        }
        dealt = Counter(outs.values())
        for seat, (garbage, score) in self._counters.items():
            attack, by = garbage.sent + garbage.cancelled, outs.get(seat)
            efforts[seat] = Effort(
                *(places[seat], players[seat].game.tick, score.pieces, attack, garbage.sent),
                dealt[seat],
                "" if by is None else players[by].name,
                (*self._curves[seat], attack),
            )
        return efforts


def entrants_of(
    match: Match, efforts: Mapping[int, Mapping[int, Effort]], people: Container[int]
) -> tuple[Entrant, ...]:
    """Return the results of a match that has ended. `efforts` are by round and then by seat."""
    rounds = [efforts.get(number + 1, {}) for number in range(max(efforts, default=0))]
    winner = match.ended.winner if match.ended else None
    return ranked(
        [
            Entrant(
                name,
                0,
                match.tally.wins[seat],
                tuple(each.get(seat) for each in rounds),
                shares_win(match.sides, winner, seat),
                person=seat in people,
                bot=seat in match.here and seat not in people,
                team=match.teams[seat] if match.teams else None,
            )
            for seat, name in enumerate(match.names)
        ]
    )


def ranked(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """Place the entrants by the rounds that they won, and then by their places in all rounds."""

    def places(rounds: Iterable[Effort | None]) -> int:
        return sum(effort.place if effort else len(entrants) for effort in rounds)

    def side(index: int) -> object:
        return index if entrants[index].team is None else ("team", entrants[index].team)

    merits: dict[object, tuple[bool, int, int]] = {}
    for index, one in enumerate(entrants):
        merit = not one.won, -one.wins, places(one.rounds)
        merits[side(index)] = min(merits.get(side(index), merit), merit)
    order = sorted(merits.values())
    placed = [
        replace(one, place=1 + order.index(merits[side(at)])) for at, one in enumerate(entrants)
    ]
    return tuple(sorted(placed, key=lambda one: (one.place, one.team or 0, -one.total.attack)))
