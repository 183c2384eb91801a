"""Prints docs/settings.md, the reference page of every setting."""

import sys
from collections.abc import Iterable, Mapping, Sequence

from ecs_tetris.config.mode_header import ModeHeader
from ecs_tetris.config.reference.sections import Section, sections, shipped_mods
from ecs_tetris.engine import STOCK_GAME
from ecs_tetris.settings.keynames import BUTTON_NAMES, KEY_NAMES, PAIRS
from ecs_tetris.settings.keys import MAX_KEYS, SHARERS
from ecs_tetris.settings.values import Declared, declared, show

HEAD = """\
# Settings

Every setting of the application, the falling-block game and its mods, with its default.
[Configuration and modes](configuration.md) says where to write them. A mod that is another game has
its settings on its own page, and in the file that `ecs-tetris config init` writes.
`make docs` generates this page from the declarations in the code.

A time whose name ends in `_ms` may also be written with a unit, as `"117ms"` or `"7f"` (frames).

Each table has a scope:

| Scope | Meaning |
|---|---|
| rules | Fixed for a game, stored in its replay, and set by the host of a match |
| handling | Your own, even in another player's room |
| look | Changes no result |
"""
BINDINGS = ("keys", "pad", *(f"{who}.keys" for who in SHARERS))
"""These tables have the same actions, and so share one section of the page."""


def reference() -> str:
    found = sections([mod for mod in shipped_mods() if mod.game in (None, STOCK_GAME)])
    bindings = [s for s in found if s.name in BINDINGS]
    found = [s for s in found if s.name not in BINDINGS[1:] and not s.name.startswith(SHARERS[1])]
    contents = ", ".join(f"[`{s.name}`](#{s.name.replace('.', '')})" for s in found)
    mode_keys = f"## The top of a mode file\n\n{_rows(declared(ModeHeader))}"
    tables = (_section(section, bindings) for section in found)
    return "\n".join([HEAD, f"Tables: {contents}.\n", *tables, mode_keys, _key_names()])


def _key_names() -> str:
    named = [name for name in KEY_NAMES if len(name) > 1 and not name[-1].isdigit()]
    return (
        "## Names of keys and buttons\n\n"
        f"Keys: the letters and digits, F1 to F20, Num0 to Num9, {', '.join(named)}. "
        f"{', '.join(PAIRS)} each stand for both such keys. Any other key is named by the "
        'character that it types, such as "Ü", or can be bound by pressing it in the menu. '
        "Defaults are given for a US keyboard, and keep their places on any other. "
        'So does a key with @ before its name: "@A" is Q on a French keyboard.\n\n'
        f"Pad buttons: {', '.join(BUTTON_NAMES)}.\n"
    )


def _section(section: Section, bindings: Sequence[Section]) -> str:
    about, rows = f"{section.about} Scope: {section.kind.scope.value}.", _rows(section.settings)
    if section.name == "keys":
        rows = _bindings(bindings)
    elif section.name.endswith(".handling"):
        rows = "It takes the settings of [`[handling]`](#handling).\n"
    if section.name.startswith(SHARERS[0]):
        about += f" `[{section.name.replace(*SHARERS)}]` is the same for the right one."
    return f"## `[{section.name}]`\n\n{about.strip()}\n\n{rows}"


def _bindings(tables: Sequence[Section]) -> str:
    def default(table: Section, action: str) -> str:
        if action not in table.settings:
            return "n/a"
        return ", ".join(f"`{name}`" for name in table.settings[action].default)

    actions = dict(tables[0].settings)
    preset = _rows({"preset": actions.pop("preset")})
    head = ("Action", "Meaning", *(f"`[{table.name}]`" for table in tables))
    rows = (
        (f"`{name}`", action.description, *(default(table, name) for table in tables))
        for name, action in actions.items()
    )
    return (
        f"{preset}\n`[pad]` binds the same actions to buttons, and the last two tables are for two "
        f"players at one keyboard. An action takes a list of up to {MAX_KEYS} "
        '[names](#names-of-keys-and-buttons), as in `left = ["Left", "A"]`. '
        f"An empty cell has no default.\n\n{_table(head, rows)}"
    )


def _rows(settings: Mapping[str, Declared]) -> str:
    rows = (
        (f"`{name}`", f"`{show(setting.default)}`", setting.description, setting.allowed)
        for name, setting in settings.items()
    )
    return _table(("Setting", "Default", "Meaning", "Allowed"), rows)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *rest = (
        "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"
        for cells in (head, *rows)
    )
    return "".join([first, "|---" * len(head) + "|\n", *rest])


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
