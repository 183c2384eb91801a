"""The kinds of blob and their sprites, which `python -m tools.make_blobs` draws."""

from dataclasses import replace
from pathlib import Path

from components import GARBAGE, Sprite, SquareKind

SPRITES = {
    file.stem: Sprite(f"pairs {file.stem}", file)
    for file in sorted(Path(__file__).with_name("sprites").glob("*.png"))
}
KINDS = {
    name: SquareKind(name, colour, glyph, sprite=SPRITES[colour])
    for name, colour, glyph in (
        ("R", "red", "▜▛"),
        ("Y", "yellow", "▞▚"),
        ("L", "green", "▇▇"),
        ("B", "blue", "▟▙"),
        (GARBAGE, "grey", "()"),
    )
}
STAND_INS = {
    name: replace(kind, name=f"{name} moving", picture=(".",), sprite=None)
    for name, kind in KINDS.items()
}
"""A window draws a moving blob as an image, between cells, and nothing for its stand-in.
A terminal, which has only cells, shows the stand-in."""
