"""Paints the band above a match's boards: the score, the round, and the latest knock-outs."""

from ecs_tetris.config.themes import mix
from ecs_tetris.play.standings import Knockout, Scoreboard, Side
from ecs_tetris.window.paint.canvas import Align, Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.forms import style
from ecs_tetris.window.paint.geometry import BLACK, Box
from ecs_tetris.window.paint.match import marks

HEIGHT = 3.9
"""The band is this many ems high."""


def paint_scoreboard(canvas: Canvas, band: Box, em: float, score: Scoreboard) -> None:
    band = band.inset(0.7 * em, 0).trim(top=0.45 * em, bottom=0.15 * em)
    duel = len(score.sides) == score.players == 2
    width = (34 if duel else 25 if len(score.sides) == 2 else 8 * len(score.sides) or 13) * em
    middle = band.centred(min(width, band.width * (0.72 if duel else 0.56)), band.height)
    canvas.layer(_middle, middle, em, score._replace(arcs=(), knockouts=(), note=""))
    flank = band.width - middle.width
    left, right = band.trim(right=band.width - flank / 2), band.trim(left=band.width - flank / 2)
    point = () if duel else score.match_point
    canvas.layer(
        _round, left.trim(right=0.5 * em), em, score.round, score.first_to, point, score.note
    )
    canvas.layer(_feed, right.trim(left=0.5 * em), em, () if duel else score.knockouts)


def _middle(canvas: Canvas, box: Box, em: float, score: Scoreboard) -> None:
    canvas.card(box, style.RADIUS * em, 0.9)
    if not score.sides:
        _standing(canvas, box, em, score)
        return
    width = box.width / len(score.sides)
    for index, side in enumerate(score.sides):
        cell = Box(box.x + index * width, box.y, width, box.height)
        if index:
            canvas.fill(cell._replace(width=1).inset(0, 0.6 * em), canvas.theme.frame, 0.6)
        mirrored = not index and len(score.sides) == 2
        _side(canvas, cell.inset(0.6 * em, 0.35 * em), em, side, score, ">" if mirrored else "<")


def _standing(canvas: Canvas, box: Box, em: float, score: Scoreboard) -> None:
    large, small = font(em * 2.9, "ExtraBold", tabular=True), font(em * 1.05, "ExtraBold")
    count, rest = str(score.standing), f"of {score.players} left"
    line = box.centred(large.width(count) + 0.5 * em + small.width(rest), box.height)
    used = canvas.text(line, count, large, canvas.theme.text)
    canvas.text(line.trim(left=used + 0.5 * em, top=1.3 * em), rest, small, canvas.theme.muted)


def _side(canvas: Canvas, box: Box, em: float, side: Side, score: Scoreboard, align: Align) -> None:
    """The digits stand at the end that `align` names, and the rest follows from there."""
    theme, gold = canvas.theme, marks.gold(canvas)

    def take(line: Box, width: float) -> tuple[Box, Box]:
        if align == "<":
            return line._replace(width=width), line.trim(left=width)
        return line.trim(left=line.width - width), line.trim(right=width)

    large = font(em * 2.9, "ExtraBold", tabular=True)
    point = side.name in score.match_point
    digits, box = take(box, large.width(str(side.wins)) + 0.6 * em)
    canvas.text(digits, str(side.wins), large, gold if point else theme.text, align)
    top, bottom = box.trim(bottom=box.height * 0.45), box.trim(top=box.height * 0.58)
    name, colour = side.name, theme.text
    if side.team is not None:
        mark, top = take(top, 1.2 * em)
        marks.team_mark(canvas, take(mark, 0.9 * em)[0], side.team)
        colour = mix(marks.team_colour(canvas, side.team), theme.text, 0.3)
        name = name if len(score.sides) == 2 else name.split()[0]
    canvas.text(top, name, font(em * 1.25, "ExtraBold").shrink(name, top.width), colour, align)
    if (
        0 < (width := marks.pips_width(score.first_to, 0.6 * em)) < bottom.width * 0.55
        and len(score.sides) == 2
    ):
        pips, bottom = take(bottom, width)
        marks.pips(canvas, pips, 0.6 * em, side.wins, score.first_to, gold)
        bottom = take(bottom, 0.4 * em)[1]
    small = font(em * 0.68, "ExtraBold")
    if side.team is not None:
        used = canvas.text(bottom, f"{side.standing} left", small, theme.muted, align)
        bottom = take(bottom, used + 0.4 * em)[1]
    elif point and (width := small.width("MATCH POINT") + em) <= bottom.width:
        _match_point(canvas, take(bottom, width)[0], em)


def _match_point(canvas: Canvas, chip: Box, em: float) -> None:
    gold = canvas.theme.colour("yellow")
    canvas.fill(chip, gold, 1, em)
    canvas.text(chip, "MATCH POINT", font(em * 0.68, "ExtraBold"), mix(gold, BLACK, 0.85), "^")


def _round(
    canvas: Canvas,
    box: Box,
    em: float,
    round: int,
    first_to: int,
    point: tuple[str, ...],
    note: str,
) -> None:
    theme, pitch = canvas.theme, box.height / 3
    line = box._replace(height=pitch)
    canvas.text(line, f"ROUND {round}", font(em * 0.95, "ExtraBold", spacing=0.06), theme.text)
    plain, rest = font(em * 0.8, "Bold"), [*filter(None, [note])]
    rest[:0] = [f"First to {first_to}"] if first_to > 1 else []
    for text in [" · ".join(rest)] if point else rest:
        line = line._replace(y=line.bottom)
        canvas.text(line, text, plain.shrink(text, line.width), theme.muted)
    if point:
        chip = line._replace(
            y=line.bottom, width=font(em * 0.68, "ExtraBold").width("MATCH POINT") + em
        )
        _match_point(canvas, chip, em)
        names = line._replace(y=chip.y).trim(left=chip.width + 0.4 * em)
        canvas.text(names, ", ".join(point), plain, theme.text)


def _feed(canvas: Canvas, box: Box, em: float, knockouts: tuple[Knockout, ...]) -> None:
    theme, face, red = canvas.theme, font(em * 0.78, "Bold"), canvas.readable_colour("red")
    tag = font(em * 0.6, "ExtraBold")
    for index, (by, name, own) in enumerate(reversed(knockouts)):
        line = Box(box.x, box.y + index * box.height / 3, box.width, box.height / 3)
        colour, width = theme.text if own else theme.muted, tag.width("K.O.") + 0.6 * em
        most = (line.width - width) / 2 - 0.4 * em
        line = line.trim(
            right=canvas.text(line, face.shorten(name, most), face, colour, ">") + 0.4 * em
        )
        chip = line.trim(left=line.width - width).inset(0, 0.1 * em)
        canvas.fill(chip, red, 1 if own else 0.2, 0.25 * em)
        canvas.text(chip, "K.O.", tag, theme.well if own else red, "^")
        canvas.text(line.trim(right=width + 0.4 * em), by, face, colour, ">")
