"""What the menus remember when the program is started again."""

import pytest


def test_the_bots_of_a_match(menu, play):
    user = menu("Versus", "Against a bot", "Bot 3")
    user.choose(*["Player"] * 7, step=1)
    assert "Bot 10" in menu("Versus", "Against a bot").labels
    assert play("versus").scene.boards[1].name == "Bot 10"
    user.choose("Back", "Add a bot")
    assert sum(label.startswith("Bot 10") for label in menu("Versus", "Against a bot").labels) == 2


def test_an_outside_bot_until_it_is_gone_from_the_config(menu, write):
    write('bots.commands.mine = ["no-such-program"]')
    user = menu("Versus", "Against a bot", "Bot 3")
    user.choose(*["Player"] * 10, step=1)
    assert "mine" in menu("Versus", "Against a bot").labels
    write("")
    assert "Bot 3" in menu("Versus", "Against a bot").labels


@pytest.mark.parametrize(
    ("path", "row"),
    [
        (["Solo"], "Start level"),
        (["Solo"], "Filled lines"),
        (["Solo", "Co-op"], "Partner"),
        (["Versus", "Against a bot"], "Mode"),
        (["Versus", "Host a room"], "Mode"),
    ],
)
def test_a_choice(menu, path, row):
    user = menu(*path)
    usual = user.row(row).value
    user.choose(row, row, step=1)
    assert menu(*path).row(row).value == user.row(row).value != usual


def test_the_port(menu):
    user = menu("Versus", "Host a room", "Port")
    user.type("9000")
    user.tap("Enter")
    assert menu("Versus", "Host a room").row("Port").value == "9000"


@pytest.mark.parametrize("text", ["", "[[[", '{"filled_lines": 99}', '{"match_mode": "gone"}'])
def test_a_damaged_file_gives_the_usual_choices(menu, write, text):
    write(text, "menus.json")
    assert menu("Solo").row("Filled lines").value == "0"
    assert menu("Versus", "Against a bot").row("Mode").value == "Versus"


@pytest.mark.parametrize("form", ["Host a room", "Join a room", "Online"])
def test_a_blank_name_leaves_the_old_one(menu, write, form):
    write('player.name = "Ana"')
    user = menu("Versus", form, "Name")
    user.tap("Backspace", modifiers=["ctrl"])
    user.tap("Enter")
    assert user.row("Name").value == user.app.preferences.player.name == "Ana"
