import subprocess

from ecs_tetris.formats import fumen
from tests.window.desk import until

SLOT = ("GG........", "GGG...GGGG", "GGGG.GGGGG")
HOLD_THE_CLIPBOARD = """
import sys, pyglet
window = pyglet.window.Window(1, 1, visible=False)
window.set_clipboard_text(sys.argv[1])
print(flush=True)
pyglet.app.run()
"""


def stack(scene):
    tiles = scene.boards[0].view.tiles
    return {cell for cell, tile in tiles.items() if cell[1] < 5 and not tile.ghost}


def test_a_fumen_is_pasted_from_another_program_and_a_piece_is_placed_and_undone(desk):
    pasted = {(x, 2 - y) for y, row in enumerate(SLOT) for x, kind in enumerate(row) if kind == "G"}
    text = fumen.encode([fumen.page_of(SLOT, 10, "TIO", "S")])
    browser = desk.start("-c", HOLD_THE_CLIPBOARD, text, stdout=subprocess.PIPE)
    with browser.stdout:
        browser.stdout.readline()
    game = desk.launch("play", "practice", "--seed", 1)
    game.focus()

    def lit(x, y):
        return sum(game.picture().getpixel(game.cell(x, y))) > empty + 100

    empty = sum(game.picture().getpixel(game.cell(9, 0)))
    game.tap("ctrl+v")
    game.wait(lambda scene: stack(scene) == pasted)
    until(lambda: lit(9, 0))

    game.tap("v", "space")
    game.wait(lambda scene: stack(scene) == {(0, 0), (1, 0)})
    until(lambda: not lit(9, 0))

    game.tap("u")
    scene = game.wait(lambda scene: stack(scene) == pasted)
    until(lambda: lit(9, 0))
    assert scene.boards[0].view.tiles[4, 19].kind == "T"

    game.click(game.cell(9, 3))
    game.wait(lambda scene: stack(scene) == pasted | {(9, 3)})
