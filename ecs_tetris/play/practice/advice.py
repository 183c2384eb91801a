"""The bot's advice for the piece in play, while the player wants it."""

from itertools import groupby
from typing import TYPE_CHECKING

from ecs_tetris.engine import UserError, World
from ecs_tetris.play.keys import spell
from ecs_tetris.settings.preferences import Bindings, Preferences

if TYPE_CHECKING:
    from ecs_tetris.bots import Hint, Hinter


class Advice:
    """Asks a bot for hints. The bot is started when the first one is wanted."""

    def __init__(self, game: World) -> None:
        self._game = game
        self._hinter: Hinter | None = None
        self._wanted = False
        self.hint: Hint | None = None

    def toggle(self, preferences: Preferences) -> None:
        if self._wanted or self._game.over:
            self.hide()
            return
        if self._hinter is None:
            from ecs_tetris.bots import Hinter, choose_bot

            bots = preferences.bots
            self._hinter = Hinter(self._game, choose_bot(bots.hint or None, None, bots.commands))
        self._wanted = True

    def hide(self) -> None:
        self._wanted, self.hint = False, None

    def think(self) -> None:
        """Poll the bot, once a frame. Raises UserError if it fails; the next hint restarts it."""
        if self._wanted and self._hinter:
            self.hint = self._hinter.poll()
            if failure := self._hinter.failure:
                self.close()
                raise UserError(failure)

    def words(self, keys: Bindings) -> str:
        """Spell the hint in the player's own keys, as in "Hint: C, ↑, ← ×3, Space"."""
        if not self.hint:
            return "Thinking…" if self._wanted else ""
        steps = []
        for action, run in groupby(self.hint.keys):
            names = keys.get("soft_drop" if action == "down" else action, ())
            key, times = spell(names, 1) or action, len(list(run))
            held = " held" if action == "soft_drop" else ""
            steps.append(f"{key}{held}" + (f" ×{times}" if times > 1 else ""))
        aim = f", perfect clear in {self.hint.perfect_in}" if self.hint.perfect_in else ""
        return f"Hint{aim}:  {',  '.join(steps)}"

    def close(self) -> None:
        self.hide()
        if self._hinter:
            self._hinter.close()
            self._hinter = None
