"""The one screen over a solo game, a match or a replay."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from ecs_tetris.app.screens.game.event_filter import EventFilter
from ecs_tetris.app.screens.game.inspector import Inspector
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import OnCell, Page, Scene, Target
from ecs_tetris.app.ui.screen import TITLE, Screen, Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import UserError
from ecs_tetris.play.cues import Music
from ecs_tetris.play.keys import Key, first_keys, shortcut
from ecs_tetris.play.session import Fault, Session, Stage

S = TypeVar("S", bound=Session)
_DEAF_SECONDS = 1.0
"""A fault's dialog ignores keys for this long, so that a late hard drop does not dismiss it."""


class Dialog(NamedTuple):
    """A page with a menu, which takes the keys away from the boards."""

    page: Callable[[], Page]
    items: Callable[[], Sequence[Item]]
    back: Callable[[], object] | None = None
    typing: bool = False
    """It opens with the cursor in the text of its first row."""


class GameScreen(Screen, Generic[S]):
    """Shows a session, and closes it. Pausing, the inspector and faults are the same for all.

    A subclass adds the dialogs of its own stages in `dialog_for`, and its own rows and keys.
    """

    def __init__(self, app: Shell, session: S) -> None:
        super().__init__(app, session.config)
        self.session = session
        self.inspector: Inspector | None = None
        self._dialog: Dialog | None = None
        self._dialog_state: tuple[Stage, Fault | None] | None = None
        self._deaf_until = 0.0

    def dialog_for(self, stage: Stage) -> Dialog | None:
        if stage is Stage.PAUSED:
            return Dialog(self.pause_page, self.pause_items, self.session.resume)
        if fault := self.session.fault:
            self.app.configuration.forget_problems()
            self._deaf_until = self.app.now + _DEAF_SECONDS
            replay = [f"This replay reproduces it: {fault.replay}"] if fault.replay else []
            page = Page("A mod has failed", content=(fault.message, *replay), style="dialog")
            return Dialog(lambda: page, self._fault_items)
        return None

    def pause_page(self) -> Page:
        return Page("Paused", style="dialog")

    def pause_items(self) -> list[Item]:
        return [
            Button("Continue", self.session.resume),
            *self.game_items(),
            Button("Settings", lambda: self.app.push(routes.Settings(self.config))),
            Button("Help", lambda: self.app.push(routes.Help(self.config))),
            *self.leaving_items(),
        ]

    def game_items(self) -> list[Item]:
        """Return the rows that restart or end the game, in a pause or after a fault."""
        return [Button("Restart", self.session.restart)] if self.session.restartable else []

    def leaving_items(self) -> list[Item]:
        return [Button(self.quit_label, self.app.pop)]

    def _fault_items(self) -> list[Item]:
        again = Button("Load mods again", self._reload, note="Restarts with the same pieces")
        items = [*self.game_items(), *self.leaving_items()]
        return [again, *items] if self.session.restartable else items

    def ask(self, dialog: Dialog) -> None:
        """Pause, and show this in place of the pause menu."""
        self.session.pause()
        self._show(dialog)

    def quit(self) -> None:
        """Answer the quit key."""
        self.session.pause()

    def _show(self, dialog: Dialog | None) -> None:
        self._dialog, self._dialog_state = dialog, (self.session.stage, self.session.fault)
        self.menu = Menu(self.app, dialog.items, dialog.back) if dialog else None
        if self.menu and dialog and dialog.typing:
            self.menu.edit(offered=True)

    def follow_stage(self) -> None:
        """Open or close a dialog, if the session has moved on."""
        if self._dialog_state != (self.session.stage, self.session.fault):
            self._show(self.dialog_for(self.session.stage))

    def _reload(self) -> None:
        """Read the mods and the mode again, and restart on the same seed."""
        configuration, session = self.app.configuration, self.session
        try:
            self.config = session.config = configuration.reloaded(self.config)
            session.restart(same_seed=True)
        except UserError as error:
            if session.fault:
                session.fault = Fault(str(error))
            else:
                configuration.tell(str(error))
        else:
            configuration.tell("Reloaded")

    def press(self, key: Key) -> bool:
        """A key is the dialog's if one is open, or else a player's, or else a shortcut."""
        self.follow_stage()
        action = None if self.typing else shortcut(key, self.config.preferences)
        if self.menu:
            heard = self.app.now >= self._deaf_until
            # On a pad, Start chooses a row and Back leaves, as in any menu.
            if (heard and self.menu.press(key)) or key.pad is not None:
                return True
        elif self.session.press(key):
            return True
        return self._run_shortcut(action)

    def _run_shortcut(self, action: str | None) -> bool:
        session = self.session
        match action:
            case "restart" | "quit" if session.shared_keyboard and not self.menu:
                # With two at one keyboard, a slip of one's hand must not end the other's game.
                pass
            case "restart" if session.restartable:
                session.restart()
            case "reload" if session.restartable:
                self._reload()
            case "quit":
                self.app.pop() if session.fault else self.quit()
            case "pause" if session.stage is Stage.PAUSED:
                session.resume()
            case "pause" if session.stage is Stage.PLAYING:
                session.thaw() if session.frozen else session.pause()
            case "inspect" if self.inspector:
                if self.inspector.stepped and session.frozen:
                    session.thaw()
                self.inspector.watch(None)
                self.inspector = None
            case "inspect":
                self.inspector = Inspector()
                self.inspector.watch(session.game)
            case "filter_events" if self.inspector:
                self.app.push(EventFilter(self.app, self.config, self.inspector))
            case "step" if self.inspector:
                self.inspector.stepped = True
                session.step()
            case _:
                return False
        return True

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        if self.inspector:
            self.inspector.cell = None
            if isinstance(target, OnCell) and target.board == self.session.focus:
                self.inspector.cell = target.x, target.y
        super().pointer(target, gesture, button)

    def wheel(self, rows: int) -> None:
        if self.inspector and not self.menu:
            self.inspector.scroll += rows
        super().wheel(rows)

    def interrupt(self) -> None:
        super().interrupt()
        self.session.interrupt()

    def advance(self, now: float) -> float:
        deadline = min(super().advance(now), self.session.advance(now))
        if self.inspector:
            self.inspector.watch(self.session.game)
        self.follow_stage()
        return deadline

    def advance_covered(self, now: float) -> float:
        return self.session.advance_covered(now)

    def scene(self) -> Scene:
        session = self.session
        boards = session.boards()
        self.follow_stage()
        title = " · ".join(filter(None, (TITLE, session.title)))
        if self.menu and self._dialog:
            return Scene(title, boards, self.menu.fill(self._dialog.page()), session.status)
        if not (self.inspector and session.game):
            return Scene(title, boards, status=session.status)
        keys = self.config.preferences.keys
        hints = (
            ("step", "steps one tick", session.steppable),
            ("pause", "plays on", session.frozen),
            ("filter_events", "filters events", True),
        )
        status = ", ".join(f"{first_keys(keys, name)} {does}" for name, does, on in hints if on)
        tables = self.inspector.tables(session.game, session.frozen)
        return Scene(title, boards, status=status, inspector=tables)

    @property
    def music(self) -> Music:
        return self.session.music

    def use(self, config: Config) -> None:
        self.config = config
        self.session.reconfigure(config)

    def reconfigure(self) -> None:
        super().reconfigure()
        self.use(self.config)

    def close(self) -> None:
        self.session.close()
