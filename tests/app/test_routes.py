"""Where routes and modes lead."""

import inspect
import shutil
from pathlib import Path

import pytest

from ecs_tetris.app.router import screen_for
from ecs_tetris.app.ui.routes import Route
from ecs_tetris.stacking import PracticeTools


@pytest.mark.parametrize("route", Route.__subclasses__())
def test_each_route_leads_to_a_screen_that_takes_its_fields(route):
    parameters = tuple(inspect.signature(screen_for(route)).parameters)
    assert parameters[: 1 + len(route.__struct_fields__)] == ("app", *route.__struct_fields__)


def test_a_mode_that_extends_versus_is_a_match(menu, play, write):
    write('extends = "versus"\n[playfield]\nwidth = 8', "modes/duel.toml")
    for user in (menu("Solo", "Duel", "Against a bot", "Start"), play("duel")):
        assert [board.name for board in user.scene.boards] == ["Player", "Bot 3"]
        assert user.state["board"] == [] and user.game.rules.value("playfield.width") == 8


def test_any_mod_can_declare_the_practice_tools(play, write):
    mod = """
        from ecs_tetris import Action, Mod
        from ecs_tetris.stacking import PracticeTools
        from systems.mods import practice as p

        commands = [p.SquarePainted, p.BoardSet, p.PiecesSet, p.KeysForgotten]
        declares = [PracticeTools("mine", *commands), Action("undo", "Undo", ["U"])]
        mod = Mod("mine", [p.Edit], commands=commands, declares=declares)
    """
    write(mod, "mods/mine.py")
    user = play("--mod", "mine")
    user.tap("Space", "Space", "U")
    assert user.state["pieces"] == 1


def test_a_users_copy_of_the_released_practice_mod_has_the_practice_screen(play, home):
    (home / "mods").mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples/mods-1/practice.py", home / "mods")
    user = play("practice")
    assert not user.game.rules.declared(PracticeTools), "the user's copy is the one in use"
    user.tap("Space", "Space", "G", "U")
    assert (user.state["pieces"], user.state["gravity"]) == (1, True)
    user.tap("Delete")
    assert user.state["board"] == []
