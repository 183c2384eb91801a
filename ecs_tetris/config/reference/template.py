"""The commented file that `config init` writes."""

import textwrap
from collections.abc import Sequence

from ecs_tetris.config.reference.sections import Section
from ecs_tetris.settings.layers import VERSION
from ecs_tetris.settings.values import Declared, show

HEAD = f"""\
## ECS Tetris. Each setting is shown with its default: delete the # before one to change it.
## `ecs-tetris config check` finds mistakes; `ecs-tetris config show` lists what is in force.

version = {VERSION}

## Mods to add to every mode, such as ["cascade", "bombs"]. `ecs-tetris mods list` names them.
# mods = []
"""
RULES = "A rule set here applies to every mode. For one mode, see the end of this file."
TAIL = """\
## For one mode only, put modes.NAME in front of a table:
##
## [modes.sprint]
## mods = ["invisible"]
##
## [modes.sprint.goal]
## lines = 20
"""


def template(sections: Sequence[Section]) -> str:
    """Return the file. It sets nothing, so that modes keep their rules and new defaults apply."""
    return "\n".join([HEAD, *map(_table, sections), TAIL])


def _table(section: Section) -> str:
    lines = ["", f"[{section.name}]", *_remark(section.about)]
    if section.is_rules and not section.mod:
        lines += _remark(RULES)
    for setting in section.settings.values():
        line = f"# {setting.name} = {show(setting.default)}"
        if setting.default is None:
            lines += ["", *_remark(f"{setting.name}, not set by default. {_explain(setting)}")]
        elif section.name.endswith(("keys", "pad")) and isinstance(setting.default, tuple):
            lines.append(f"{line:<40}  # {setting.description}")
        else:
            lines += ["", *_remark(_explain(setting)), line]
    return "\n".join(lines) + "\n"


def _explain(setting: Declared) -> str:
    return f"{setting.description or setting.name} ({setting.allowed})"


def _remark(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="## ", subsequent_indent="## ")
