import pytest

from tests.window.desk import Desk


def names(scene):
    return [row.cells[1] for row in scene.page.rows if row.form == "entry"]


@pytest.mark.window
def test_a_score_made_from_the_menu_is_there_after_a_restart(write):
    write("window.countdown = 0\ngoal.pieces = 1")
    with Desk(size=(1000, 760)) as desk:
        game = desk.launch()
        game.focus()
        game.tap("Return", "Return")
        game.wait(lambda scene: scene.boards)
        game.tap("space")
        game.wait(lambda scene: scene.page)
        game.tap("n")
        game.wait(lambda scene: scene.page.rows[1].cursor is not None)
        game.type("Quim R")
        game.tap("Return", "h")
        game.wait(lambda scene: names(scene) == ["Quim R"])
        game.close()

        game = desk.launch()
        game.click(game.row("High scores"))
        game.wait(lambda scene: names(scene) == ["Quim R"])
