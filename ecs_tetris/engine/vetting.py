"""Checks what mods have drawn, while it can still say whose a mistake is."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from components import (
    PALETTE,
    Backdrop,
    Badge,
    Caption,
    Effect,
    Figure,
    Image,
    Meter,
    Overlay,
    Panel,
    Sprite,
    Text,
    Tile,
    View,
)
from ecs_tetris.engine.errors import ModError

_LARGEST_SPRITE = 2048
_checked_sprites: set[Sprite] = set()
_DRAWN: dict[str, Any] = {
    "figures": Figure, "results": Figure, "meters": Meter, "overlays": Overlay,
    "captions": Caption, "effects": Effect, "panels": Panel, "images": Image, "texts": Text,
    "badges": Badge,
}  # fmt: skip


def vet_view(view: View, mods: Sequence[str], tick: int) -> None:
    """Raises ModError for what a front end could not paint. `mods` are those that drew on it.

    Lists inside what is drawn become tuples, since front ends use it as the keys of their caches.
    """
    for name in _DRAWN:
        setattr(view, name, [_frozen(item) for item in getattr(view, name)])
    view.hud, view.splits, view.attacks = map(_frozen, (view.hud, view.splits, view.attacks))
    drawn = [(item, kind) for name, kind in _DRAWN.items() for item in getattr(view, name)]
    drawn += [(view.backdrop, Backdrop)] if view.backdrop else []
    for item, kind in (*drawn, *((tile, Tile) for tile in set(view.tiles.values()))):
        if fault := _drawing_fault(item, kind):
            who = " or ".join(f'"{name}"' for name in mods)
            raise ModError(f"mod {who} drew {item!r:.200} on tick {tick}: {fault}")


def _frozen(value: Any) -> Any:
    try:
        hash(value)
    except TypeError:
        if isinstance(value, tuple | list | set):
            return getattr(value, "_make", tuple)(map(_frozen, value))
    return value


def _drawing_fault(item: Any, kind: Any) -> str | None:
    if kind is Backdrop:
        whole = isinstance(item, Backdrop) and isinstance(item.file, Path)
        return None if whole else "view.backdrop takes a Backdrop(name, file), whose file is a Path"
    if not isinstance(item, kind):
        return f"that list takes a {kind.__name__}"
    if kind is Image:
        if not isinstance(item.sprite, Sprite) or not isinstance(item.sprite.file, Path):
            return "an Image shows a Sprite(name, file), whose file is a Path"
        if item.sprite not in _checked_sprites:
            if fault := picture_fault(item.sprite.file):
                return fault
            _checked_sprites.add(item.sprite)
        item, kind = (
            Overlay("box", item.x, item.y, item.width, item.height, "white", item.opacity),
            Overlay,
        )
    try:
        msgspec.convert(tuple(item), kind)
    except msgspec.ValidationError as error:
        return re.sub(
            r"- at `\$\[(\d)\].*", lambda at: f"as its {kind._fields[int(at[1])]}", str(error)
        )
    colour = getattr(item, "colour", "")
    if colour and colour not in PALETTE and not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return f'a colour is "#rrggbb" or one of {", ".join(PALETTE)}'
    return None


def picture_fault(file: Path) -> str | None:
    """Say why a file cannot be a sprite. It reads only the header, as Pillow is slow to load."""
    try:
        with file.open("rb") as opened:
            header = opened.read(24)
    except OSError:
        return f"{file} cannot be read; check its name"
    if not header.startswith(b"\x89PNG\r\n\x1a\n") or len(header) < 24:
        return f"{file} is not a PNG; save it as one"
    if max(int.from_bytes(header[at : at + 4], "big") for at in (16, 20)) > _LARGEST_SPRITE:
        return f"{file} is too large; make it at most {_LARGEST_SPRITE} pixels a side"
    return None
