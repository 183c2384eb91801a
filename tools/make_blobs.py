"""Draws the sprites of the mod `pairs`: `python -m tools.make_blobs`.

Each colour has an outline of its own, so that blobs can be told apart in grey.
"""

from math import cos, pi, sin
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

FOLDER = Path(__file__).parents[1] / "systems" / "mods" / "pairs" / "sprites"
SIDE, SPAN = 128, 512
"""A sprite is drawn `SPAN` pixels wide, and then shrunk to `SIDE`."""
INK, WHITE = (24, 18, 44), (255, 255, 255)
LINE = 0.035


def heart(t):
    return 0.48 * sin(t) ** 3, -0.06 - (13 * cos(t) - 4 * cos(2 * t) - 2 * cos(3 * t)) / 31


def star(t):
    reach = 0.42 + 0.08 * cos(5 * t)
    return reach * sin(t), 0.03 - reach * cos(t)


def square(t):
    reach = 0.44 / (abs(sin(t)) ** 5 + abs(cos(t)) ** 5) ** 0.2
    return reach * sin(t), reach * cos(t)


def drop(t):
    return 0.53 * sin(t) * abs(sin(t / 2)) ** 0.6, -0.01 - 0.48 * cos(t)


def pebble(t):
    reach = 0.43 / cos((t + pi / 6) % (pi / 3) - pi / 6)
    return reach * sin(t), 0.09 + 0.85 * reach * cos(t)


BLOBS = {
    "red": ((244, 72, 96), heart, 0.44),
    "yellow": ((255, 216, 64), star, 0.52),
    "green": ((84, 204, 104), square, 0.48),
    "blue": ((72, 132, 252), drop, 0.57),
    "grey": ((140, 146, 164), pebble, 0.58),
}
"""The colour, the outline and the height of the eyes of each."""


def mix(colour, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))


def box(x, y, across, up):
    return [SPAN * each for each in (x - across, y - up, x + across, y + up)]


def grown(mask, by):
    """Returns a mask that is larger by that share of a cell, or smaller, with round corners."""
    blurred = mask.filter(ImageFilter.GaussianBlur(abs(by) * SPAN))
    return blurred.point(lambda level: 255 * (level > (40 if by > 0 else 215)))


def polygon(points):
    """Returns the mask of points that are measured in cells, from the middle."""
    mask = Image.new("L", (SPAN, SPAN))
    ImageDraw.Draw(mask).polygon([((x + 0.5) * SPAN, (y + 0.5) * SPAN) for x, y in points], 255)
    return mask


def silhouette(outline):
    mask = polygon(outline(2 * pi * step / 200) for step in range(200))
    return grown(grown(mask, -0.04), 0.04)


def blob(colour, whole, eyes, popping, awake):
    body = grown(whole, -LINE)
    colour = mix(colour, WHITE, 0.4 * popping)
    picture = Image.new("RGBA", (SPAN, SPAN), (*mix(colour, INK, 0.55), 0))
    picture.paste(mix(colour, INK, 0.55), mask=whole)
    picture.paste(colour, mask=body)
    for tint, shift in (mix(colour, INK, 0.2), -0.06), (mix(colour, WHITE, 0.5), 0.05):
        moved = ImageChops.offset(body, round(shift * SPAN / 2), round(shift * SPAN))
        picture.paste(tint, mask=ImageChops.subtract(body, moved))
    face(ImageDraw.Draw(picture), eyes, popping, awake)
    return picture


def face(pen, y, popping, awake):
    line = round(LINE * SPAN)
    for x in 0.37, 0.63:
        if popping:
            pen.ellipse(box(x, y - 0.02, 0.115, 0.135), WHITE, INK, line // 2)
            pen.ellipse(box(x, y - 0.02, 0.035, 0.035), INK)
        elif awake:
            pen.ellipse(box(x, y, 0.095, 0.115), WHITE)
            pen.ellipse(box(x + (0.5 - x) / 8, y + 0.015, 0.055, 0.07), INK)
            pen.ellipse(box(x + (0.5 - x) / 8 - 0.02, y - 0.015, 0.02, 0.02), WHITE)
        else:
            pen.arc(box(x, y - 0.02, 0.08, 0.06), 10, 170, INK, line)
    if popping:
        pen.ellipse(box(0.5, y + 0.19, 0.05, 0.06), INK)
    elif awake:
        pen.arc(box(0.5, y + 0.12, 0.07, 0.06), 25, 155, INK, line * 3 // 4)


def joint(colour, whole, across):
    """Returns a neck between two blobs, with the edge of their cells in its middle."""
    edge = [(step / 50, 0.1 + 1.2 * (step / 50) ** 2) for step in range(-11, 12)]
    points = edge + [(x, -y) for x, y in reversed(edge)]
    neck = polygon((x, y) if across else (y, x) for x, y in points)
    halves = ImageChops.offset(whole, *((SPAN // 2, 0) if across else (0, SPAN // 2)))
    picture = Image.new("RGBA", (SPAN, SPAN), (*colour, 0))
    picture.paste(mix(colour, INK, 0.55), mask=ImageChops.subtract(grown(neck, LINE), halves))
    picture.paste(colour, mask=neck)
    return picture


def pivot():
    """Returns four corner marks for the blob that a pair turns about."""
    picture = Image.new("RGBA", (SPAN, SPAN), (*WHITE, 0))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle(box(0.5, 0.5, 0.5, 0.5), SPAN // 6, None, INK, SPAN // 14)
    pen.rounded_rectangle(box(0.5, 0.5, 0.485, 0.485), SPAN // 6, None, WHITE, SPAN // 24)
    for across, up in (0.28, 0.5), (0.5, 0.28):
        pen.rectangle(box(0.5, 0.5, across, up), (*WHITE, 0))
    return picture


def sprites():
    yield "pivot", pivot()
    for name, (colour, outline, eyes) in BLOBS.items():
        awake, whole = name != "grey", silhouette(outline)
        yield name, blob(colour, whole, eyes, False, awake)
        yield f"{name}_popping", blob(colour, whole, eyes, True, awake)
        if awake:
            yield f"{name}_across", joint(colour, whole, True)
            yield f"{name}_up", joint(colour, whole, False)


def main():
    for name, picture in sprites():
        small = picture.resize((SIDE, SIDE), Image.Resampling.LANCZOS)
        small.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
