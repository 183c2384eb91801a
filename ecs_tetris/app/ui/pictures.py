"""Holds the pictures that several pages share, and turns a board into one."""

from components import View
from ecs_tetris.app.ui.scene import PICTURE_COLOURS

BOT = "...W.../.ZZZZZ./ZZWZWZZ/ZZZZZZZ/ZZ...ZZ/.ZZZZZ./..G.G.."
PERSON = "..III../.IWIWI./.IIIII./..III../......./.IIIII./IIIIIII"
SUN = "...O.../.L...L./..OOO../O.OOO.O/..OOO../.L...L./...O..."
NO_PICTURE = "...T..../..TTT.../......../......../......../L......./L...SS.J/LLOOZSSJ"
LETTERS = {colour: letter for letter, colour in PICTURE_COLOURS.items()}


def picture_of(view: View, ghost: bool = False, above: int = 0) -> str:
    """Return the playfield and so many rows above it. A colour that has no letter is grey."""

    def letter(x: int, y: int) -> str:
        if (tile := view.tiles.get((x, y))) is None or (tile.ghost and not ghost):
            return "."
        kind = view.kinds.get(tile.kind)
        found = LETTERS.get(tile.colour or (kind.colour if kind else ""), "G")
        return found.lower() if tile.ghost else found

    rows = reversed(range(view.height + above))
    return "/".join("".join(letter(x, y) for x in range(view.width)) for y in rows)
