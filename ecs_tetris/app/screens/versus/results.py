"""The pages that end a match: its results, and the reason why a guest is out of the room."""

from ecs_tetris.app.ui.notices import capitalised
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.play.match import MatchSession
from ecs_tetris.versus import Match, Why
from ecs_tetris.versus.messages import Goodbye


def results_page(session: MatchSession, match: Match) -> Page:
    lobby = session.side.lobby
    names, wins, sent = match.names, match.tally.wins, match.tally.sent
    winner = match.ended.winner if match.ended else None
    order = sorted(range(len(names)), key=lambda s: (s != winner, -wins[s], -sent[s]))
    columns = {
        "Player": dict(enumerate(names)),
        "Rounds": dict(enumerate(map(str, wins))),
        "Lines sent": dict(enumerate(map(str, sent))),
    }
    for by_seat in match.stats.values():
        label = next(iter(by_seat.values())).label
        columns.setdefault(label, {seat: stat.text for seat, stat in by_seat.items()})
    rows = tuple(tuple(column.get(seat, "") for column in columns.values()) for seat in order)
    align = "<".ljust(len(columns), ">")
    content: list[str | Table] = [Table(rows, tuple(columns), align, None if winner is None else 0)]
    reasons = {names[seat]: left.why for seat, left in match.left.items() if left.why}
    if simply_left := [name for name, why in reasons.items() if why.code == Why.LEFT().code]:
        content.append(f"{format(Why.LEFT(), ', '.join(simply_left))}.")
    content += [f"{format(why, name)}." for name, why in reasons.items() if name not in simply_left]
    if parted := session.parted:
        content.append(capitalised(parted.reason))
    players = lobby.players if lobby else ()
    if match.terms.balance:
        content += [f"Next, {one.name}: {one.handicap}" for one in players if str(one.handicap)]
    waiting = [player.name for player in players if not player.ready]
    subtitle = ""
    if session.online and session.can_rematch and len(waiting) < len(players):
        subtitle = f"A rematch waits for {', '.join(waiting) or 'more players'}"
    people = [seat for seat, player in match.here.items() if not player.bot]
    title = "Nobody wins" if winner is None else f"{names[winner]} wins"
    title = "YOU WIN" if people == [winner] else title
    return Page(title, content=tuple(content), subtitle=subtitle, style="dialog")


def parting_page(session: MatchSession, goodbye: Goodbye) -> Page:
    title = "Out of the room" if session.side.plan else "Cannot join"
    title = "Password needed" if goodbye.kind == "password" else title
    content = (capitalised(goodbye.reason),)
    return Page(title, content=content, style="dialog" if session.side.match else "page")
