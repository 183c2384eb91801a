"""How each thing looks: a picture for the window, and two characters for a terminal."""

from components import SquareKind

from .things import BLOCK, COMMON, EGG, HATCHED, PLAYER, STATIC, SUPER

CRACKED = "O"
"""An egg that is about to hatch. Only the view tells it from another."""

_PICTURES = {
    (PLAYER, BLOCK, STATIC, COMMON): """
        ....++++....  ............  ++++++++++++  .#........#.
        ...+#####...  .+++++++++-.  +o########o-  .##......##.
        ..+#######..  .+########-.  +#--####--#-  ..########..
        ..#oooooo#..  .+#------#-.  +#---##---#-  .##########.
        ..#oxooxo#..  .+#-####+#-.  +##------##-  ##oo####oo##
        ..#oooooo#..  .+#-####+#-.  +###----###-  ##oxo##oxo##
        ...######...  .+#-####+#-.  +###----###-  ############
        .++######++.  .+#-####+#-.  +##------##-  ##xoxooxox##
        .+.######.+.  .+#-+++++#-.  +#---##---#-  .#xxxxxxxx#.
        ...######...  .+########-.  +#--####--#-  ..########..
        ...##..##...  .----------.  +o########o-  .##..##..##.
        ..---..---..  ............  ------------  .#...--...#.
    """,
    (SUPER, EGG, CRACKED, HATCHED): """
        o....oo....o  ............  ............  ..+......+..
        oo..+##+..oo  .....++.....  .....++.....  ...+....+...
        .o+######+o.  ....++##....  ....++#x....  +...####...+
        .##########.  ...++####...  ...++#x##...  #+.######.+#
        ##x######x##  ...+###-#...  ...+##xx#...  ####oooo####
        ##ox####xo##  ..+#-#####..  ..x#x###x#..  .##ooxxoo##.
        ##ooo##ooo##  ..########..  ..#xxx#xxx..  ..#ooxxoo#..
        -##########-  ..####-##-..  ..#xoxxxox..  ..##oooo##..
        -#oxxxxxxo#-  ..#-#####-..  ..##xxxxx-..  .##########.
        .#oxoxxoxo#.  ...#####-...  ...##x##-...  ##.#-##-#.##
        .-########-.  ....----....  ....----....  #..#....#..#
        ---.-..-.---  ............  ............  -..-....-..-
    """,
}


def _picture(kind: str) -> tuple[str, ...]:
    kinds, sheet = next(item for item in _PICTURES.items() if kind in item[0])
    return tuple(sheet.split()[kinds.index(kind) :: len(kinds)])


KINDS = tuple(
    SquareKind(kind, colour, glyph, _picture(kind))
    for kind, colour, glyph in (
        (PLAYER, "cyan", "◄►"),
        (BLOCK, "green", "▒▒"),
        (STATIC, "grey", "██"),
        (COMMON, "red", "├┤"),
        (SUPER, "purple", "╟╢"),
        (EGG, "yellow", "()"),
        (CRACKED, "orange", "{}"),
        (HATCHED, "orange", "╬╬"),
    )
)
