"""What a replay's timeline shows of one board: its clears and attacks, and its keys."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from components import AttackSent, KeyChanged, LinesCleared
from ecs_tetris.app.ui.scene import Mark
from ecs_tetris.engine import Action
from ecs_tetris.storage import Playback

_MOST_KEYS = 10
_LIT_TICKS = 3
"""A key stays lit at least this long, or a quick tap could not be seen."""


class BoardTimeline:
    def __init__(self, playback: Playback, board: int) -> None:
        self._noted, self._length = playback.noted[board], max(playback.length, 1)
        self._marks: tuple[Mark, ...] = ()
        self._read = 0
        changes: dict[str, list[tuple[int, bool]]] = {}
        for tick, command in playback.logs[board]:
            if isinstance(command, KeyChanged) and command.seat == 0:
                changes.setdefault(command.action, []).append((tick, command.down))
        actions = playback.games[board].rules.declared(Action)
        used = [(each.label, changes[name]) for name, each in actions.items() if name in changes]
        self._keys = used[:_MOST_KEYS]

    def marks(self) -> tuple[Mark, ...]:
        """Return the marks that are known so far. More come while the replay is being indexed."""
        for tick, event in self._noted[self._read :]:
            match event:
                case LinesCleared(rows=rows):
                    self._marks += (Mark(tick / self._length, "clear", len(rows)),)
                case AttackSent(lines=lines) if lines:
                    self._marks += (Mark(tick / self._length, "attack", lines),)
        self._read = len(self._noted)
        return self._marks

    def keys(self, tick: int) -> tuple[tuple[str, bool], ...]:
        return tuple((label, _is_lit(changes, tick)) for label, changes in self._keys)


def _is_lit(changes: Sequence[tuple[int, bool]], tick: int) -> bool:
    """A change in the log acts on the tick after its own."""
    start = bisect_left(changes, (tick - _LIT_TICKS, False))
    end = bisect_right(changes, (tick - 1, True))
    held = end > 0 and changes[end - 1][1]
    return held or any(down for _, down in changes[start:end])
