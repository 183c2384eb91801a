"""Writes medals. Each has a sign and a name of its own, so that colour is not needed."""

from ecs_tetris.app.ui.scene import MEDAL_COLOURS, Medal
from ecs_tetris.config.themes import mix
from ecs_tetris.terminal.paint.grid import Grid, Line, Span


def sign_of(grid: Grid, rank: int, won: bool = True) -> Span:
    """Returns a medal's sign, with a space after it."""
    if not (rank and won):
        return Span(grid.capabilities.sign("· ", ". "), grid.theme.muted)
    sign = grid.capabilities.sign("●■▲✦◆", "12345")[rank - 1]
    return Span(f"{sign} ", mix(MEDAL_COLOURS[rank - 1], grid.theme.text, 0.3), bold=True)


def medal_line(grid: Grid, medal: Medal) -> Line:
    name = f"New medal: {medal.label}!" if medal.new else medal.label
    won = medal.won and medal.rank > 0
    return [
        sign_of(grid, medal.rank, won),
        Span(name, None if won else grid.theme.muted, bold=won, reverse=medal.new),
        Span(f"  {medal.detail}" if medal.detail else "", grid.theme.muted),
    ]
