"""The one screen over a solo game, a match or a replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ecs_tetris.app.screens.game.event_filter import EventFilter
from ecs_tetris.app.screens.game.inspector import Inspector
from ecs_tetris.app.screens.game.key_guard import KeyGuard
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import OnCell, Page, Scene, Target
from ecs_tetris.app.ui.screen import TITLE, Screen, Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import TICKS_PER_SECOND, UserError
from ecs_tetris.play.cues import Music
from ecs_tetris.play.keys import Key, first_keys, shortcut
from ecs_tetris.play.session import Fault, Session, Stage

S = TypeVar("S", bound=Session)
_LONG_GAME_TICKS = 60 * TICKS_PER_SECOND
"""A game that has lasted this long is given up only after a question."""
_UNFINISHED = (Stage.PAUSED, Stage.OUT)
"""At these stages a dialog lies over a game that can go on."""


class Dialog(NamedTuple):
    """A dialog is a page with a menu, which takes the keys away from the boards."""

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
        self._guard = KeyGuard()
        self._questions = 0

    def dialog_for(self, stage: Stage) -> Dialog | None:
        if stage is Stage.PAUSED:
            return Dialog(self.pause_page, self.pause_items, self.session.resume)
        if fault := self.session.fault:
            self.app.configuration.forget_problems()
            replay = [f"This replay reproduces it: {fault.replay}"] if fault.replay else []
            page = Page("A mod has failed", content=(fault.message, *replay), style="dialog")
            return Dialog(lambda: page, self._fault_items)
        return None

    def pause_page(self) -> Page:
        return Page("Paused", style="dialog")

    def pause_items(self) -> list[Item]:
        return [
            self.continue_button(),
            *self.game_items(),
            Button("Settings", lambda: self.app.push(routes.Settings(self.config)), letter="S"),
            Button("Help", lambda: self.app.push(routes.Help(self.config)), letter="H"),
            *self.leaving_items(),
        ]

    def continue_button(self) -> Button:
        return Button("Continue", self.session.resume, letter="C")

    def game_items(self) -> list[Item]:
        """Return the rows that restart or end the game, in a pause or after a fault."""
        restart = Button("Restart", partial(self.give_up, "Restart", self.session.restart))
        return [restart] if self.session.restartable else []

    def leaving_items(self) -> list[Item]:
        return [Button(self.quit_label, self.app.pop)]

    def _fault_items(self) -> list[Item]:
        again = Button("Load mods again", self._reload, note="Restarts with the same pieces")
        items = [*self.game_items(), *self.leaving_items()]
        return [again, *items] if self.session.restartable else items

    def ask(self, dialog: Dialog) -> None:
        """Pause, and show this in place of the pause menu."""
        self._pause(guarded=not dialog.typing)
        self._show(dialog)
        self._questions += 1

    def give_up(self, label: str, act: Callable[[], object]) -> None:
        """Do something that loses the game. In a long one, ask first; the same key again agrees."""
        subtitle = "This game cannot be continued after that."
        page = Page(f"{label}?", subtitle=subtitle, style="dialog")
        already_asked = self._dialog and self._dialog.page() == page
        if already_asked or self.session.ticks_at_stake < _LONG_GAME_TICKS:
            act()
            return
        items = [self.continue_button(), Button(label, act)]
        self.ask(Dialog(lambda: page, lambda: items, self.session.resume))

    def quit(self) -> None:
        """Answer the quit key."""
        self._pause()

    def _pause(self, guarded: bool = False) -> None:
        self.session.pause()
        # Where two share the keyboard, the other has not asked, and is still playing.
        self._guard.asked = len(self.session.mappers) < 2
        if self._guard.asked and not guarded:
            self._guard.stop()
        self.follow_stage()

    def _show(self, dialog: Dialog | None) -> None:
        self._dialog, self._dialog_state = dialog, (self.session.stage, self.session.fault)
        self.menu = Menu(self.app, dialog.items, dialog.back, self._play_keys) if dialog else None
        if self.menu and dialog and dialog.typing:
            self.menu.edit(offered=True)

    def _play_keys(self) -> list[str]:
        """Return the keys that must not choose by letter, since that could end the game."""
        mappers = self.session.mappers if self.session.stage in _UNFINISHED else ()
        return [key for one in mappers for name in one.actions for key in one.keys.get(name, ())]

    def follow_stage(self) -> None:
        """Open or close a dialog, if the session has moved on."""
        stage, guard = self.session.stage, self._guard
        if self._dialog_state != (stage, self.session.fault):
            was_playing = self._dialog_state == (Stage.PLAYING, None)
            guard.asked &= stage is Stage.PAUSED
            self._show(self.dialog_for(stage))
            if self.menu and was_playing and not guard.asked:
                guard.start(self.app.now)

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
        guard, now, questions = self._guard, self.app.now, self._questions
        if not key.down:
            guard.release(key, now)
        elif guard.is_double_tap(key, now) and self.menu:
            return True
        taken = self._route(key)
        if self._questions > questions and not self.typing:
            guard.raised_question(key, now)
        return taken

    def _route(self, key: Key) -> bool:
        is_play_key = any(mapper.action_for(key) for mapper in self.session.mappers)
        if self.menu:
            if key.down and self._guard.blocks(key, is_play_key, self.app.now):
                return True
            # On a pad, Start chooses a row and Back leaves, as in any menu.
            if self.menu.press(key) or key.pad is not None:
                return True
        elif self.session.press(key):
            if key.down:
                self._guard.hold(key, self.app.now)
            return True
        if self.typing or (is_play_key and self.session.stage in _UNFINISHED):
            return False
        return self._run_shortcut(shortcut(key, self.config.preferences))

    def text(self, typed: str) -> None:
        if not self._guard.blocking:
            super().text(typed)

    def _run_shortcut(self, action: str | None) -> bool:
        session = self.session
        match action:
            case "restart" | "quit" if len(session.mappers) > 1 and not self.menu:
                # With two at one keyboard, a slip of one's hand must not end the other's game.
                pass
            case "restart" if session.restartable:
                self.give_up("Restart", session.restart)
            case "reload" if session.restartable:
                self.give_up("Load mods again", self._reload)
            case "quit" if session.fault:
                self.app.pop()
            case "quit":
                self.quit()
            case "pause" if session.stage is Stage.PAUSED:
                session.resume()
            case "pause" if session.stage is Stage.PLAYING and session.frozen:
                session.unfreeze()
            case "pause" if session.stage is Stage.PLAYING:
                self._pause()
            case "inspect" if self.inspector:
                if self.inspector.stepped and session.frozen:
                    session.unfreeze()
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
        self._guard.release_all()
        self.session.interrupt()

    def advance(self, now: float) -> float:
        deadline = min(super().advance(now), self.session.advance(now))
        if self.inspector:
            self.inspector.watch(self.session.game)
        self.follow_stage()
        self._guard.blocking &= now < self._guard.ends_at
        return min(deadline, self._guard.ends_at) if self._guard.blocking else deadline

    def advance_covered(self, now: float) -> float:
        return self.session.advance_covered(now)

    def use_spare_time(self) -> bool:
        return self.session.use_spare_time()

    def scene(self) -> Scene:
        session = self.session
        boards = session.boards()
        self.follow_stage()
        title = " · ".join(filter(None, (TITLE, session.title)))
        if self.menu and self._dialog:
            page = self.menu.fill(self._dialog.page())
            if self._guard.blocking:
                page = replace(page, note="Let go of the play keys first")
            return Scene(title, boards, page, session.status, scoreboard=session.scoreboard())
        if not (self.inspector and session.game):
            return Scene(title, boards, status=session.status, scoreboard=session.scoreboard())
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

    def close(self) -> None:
        self.session.close()
