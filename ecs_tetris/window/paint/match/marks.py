"""Paints a match's small signs. Each has a shape of its own, so that none relies on colour."""

from math import cos, pi, sin

from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.play.standings import TEAM_COLOURS, Standing
from ecs_tetris.window.paint import shapes
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import Font, font
from ecs_tetris.window.paint.geometry import BLACK, Box

TRIANGLE = ((0, -0.9), (1, 0.85), (-1, 0.85))
CROWN = ((-1, -0.5), (-0.48, 0), (0, -0.8), (0.48, 0), (1, -0.5), (0.78, 0.7), (-0.78, 0.7))
_CIRCLE = tuple((0.9 * cos(step * pi / 12), 0.9 * sin(step * pi / 12)) for step in range(24))
_SQUARE = ((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8))
_DIAMOND = ((0, -1), (1, 0), (0, 1), (-1, 0))
_TEAM_SHAPES = (TRIANGLE, _CIRCLE, _SQUARE, _DIAMOND)
_CHEVRON = ((0, -0.9), (1, 0), (1, 0.9), (0, 0), (-1, 0.9), (-1, 0))
_MOST_PIPS = 7


def shape(canvas: Canvas, box: Box, points: shapes.Points, colour: Rgb) -> None:
    """Paints a polygon in the middle of a box, as large as it fits."""
    side = min(max(round(min(box.width, box.height)), 3), 160)
    canvas.picture(
        canvas.atlas.sprite(shapes.polygon, points, side), box.centred(side, side), colour
    )


def gold(canvas: Canvas) -> Rgb:
    """Yellow that is darkened until it shows on a light theme turns olive, so there it is amber."""
    yellow, orange = canvas.theme.colour("yellow"), canvas.theme.colour("orange")
    return mix(mix(yellow, orange, 0.5), BLACK, 0.12) if canvas.light else yellow


def team_colour(canvas: Canvas, team: int) -> Rgb:
    return canvas.readable_colour(TEAM_COLOURS[team])


def team_mark(canvas: Canvas, box: Box, team: int) -> None:
    shape(canvas, box, _TEAM_SHAPES[team], team_colour(canvas, team))


def badges(canvas: Canvas, first: Box, count: int) -> None:
    """Paints a row of badges, which starts with that box."""
    for index in range(count):
        box = first._replace(x=first.x + index * first.width * 1.15)
        shape(canvas, box, _CHEVRON, gold(canvas))


def pips_width(first_to: int, size: float) -> float:
    return first_to * size * 1.4 if 1 < first_to <= _MOST_PIPS else 0


def pips(canvas: Canvas, line: Box, size: float, wins: int, first_to: int, colour: Rgb) -> None:
    """Paints a pip for each round that wins the match, from the left. Those won are filled."""
    side = max(round(size), 4)
    for index in range(first_to if pips_width(first_to, size) else 0):
        box = Box(
            round(line.x + (index * 1.4 + 0.2) * size), round(line.middle - side / 2), side, side
        )
        if index < wins:
            canvas.disc(box, colour)
        else:
            canvas.outline(box, canvas.theme.muted, side / 8, 0.8, side / 2)


def crosshair(canvas: Canvas, box: Box, colour: Rgb) -> None:
    line = max(round(box.width / 11), 1)
    ring = box.inset(round(box.width * 0.16))
    canvas.outline(ring, colour, line, 1, ring.width / 2)
    reach, across, down = box.width * 0.34, box.centred(0, line), box.centred(line, 0)
    for x in (box.x, box.right - reach):
        canvas.fill(across._replace(x=x, width=reach), colour)
    for y in (box.y, box.bottom - reach):
        canvas.fill(down._replace(y=y, height=reach), colour)


def warning(canvas: Canvas, box: Box) -> None:
    """Paints the sign of a player who aims at you."""
    shape(canvas, box, TRIANGLE, canvas.readable_colour("orange"))
    mark = font(max(box.height * 0.62, 7), "ExtraBold")
    canvas.text(box.trim(top=box.height * 0.28), "!", mark, canvas.theme.well, "^")


def name_line(
    canvas: Canvas, line: Box, face: Font, name: str, detail: str, standing: Standing, out: bool
) -> None:
    """Centres a player's team, name and rounds on a line, with the detail if there is room."""
    theme, size, team = canvas.theme, face.size, standing.team
    mark = 0 if team is None else 1.05 * size
    wins = pips_width(standing.first_to, 0.5 * size)
    if wins > max(line.width * 0.25, line.width - mark - face.width(name) - size) or not wins:
        wins, name = (
            0,
            f"{name} · {standing.wins}" if standing.wins and standing.first_to > 1 else name,
        )
    wins += 0.3 * size * bool(wins)
    name = face.shorten(name, line.width - mark - wins)
    used, plain = mark + face.width(name) + wins, font(size * 0.82)
    detail = plain.shorten(detail, line.width - used - 0.5 * size)
    line = line.centred(used + (plain.width(detail) + 0.5 * size if detail else 0), line.height)
    colour = theme.muted if out else theme.text
    if team is not None:
        team_mark(canvas, line._replace(width=0.8 * size), team)
    line = line.trim(left=mark)
    line = line.trim(left=canvas.text(line.trim(right=-1), name, face, colour))
    if wins:
        pips(
            canvas,
            line.trim(left=0.3 * size),
            0.5 * size,
            standing.wins,
            standing.first_to,
            gold(canvas),
        )
    canvas.text(line.trim(left=wins + 0.5 * size, right=-1), detail, plain, theme.muted)
