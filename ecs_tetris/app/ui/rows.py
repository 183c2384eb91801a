"""Turns the items of a menu into the rows of a scene."""

from functools import partial

from ecs_tetris.app.ui.items import Button, Choice, Entry, Heading, Item, Toggle
from ecs_tetris.app.ui.scene import Row


def place_of(item: Item) -> str:
    return "heading" if isinstance(item, Heading) else item.form


def shown_text(item: Item, text: str) -> str:
    return "*" * len(text) if isinstance(item, Entry) and item.secret else text


def row_of(item: Item, mark: int | None) -> Row:
    row = partial(
        Row,
        item.label,
        mark=mark,
        key="" if item.letter in item.label.upper() else item.letter,
        warning=item.warning,
        enabled=item.enabled,
        form=item.form,
        picture=item.picture,
        colour=item.colour,
        detail=item.detail,
        cells=item.cells,
        record=item.record,
        medal=item.medal,
        ticked=item.ticked,
    )
    match item:
        case Button():
            return row(value=item.value)
        case Choice():
            return row(
                kind="choice", value=item.value, fraction=item.fraction, options=item.options
            )
        case Toggle():
            return row(kind="toggle", value="on" if item.on else "off")
        case Entry():
            return row(kind="text", value=item.shown or shown_text(item, item.value))
    return row(kind="heading")
