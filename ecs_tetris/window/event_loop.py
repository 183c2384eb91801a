"""pyglet's event loop, made to behave alike on every desktop."""

from collections.abc import Callable
from typing import Any

import pyglet

_BLOCKED_INTERVAL = 1 / 60
_TIMER_INTERVAL = 1 / 240


class EventLoop(pyglet.app.EventLoop):  # type: ignore[misc,name-defined]
    """Calls `step` after any input, and again after as many seconds as `step` last returned."""

    def __init__(self, step: Callable[[], float]) -> None:
        super().__init__()
        self._step = step
        self._stepping = self._blocked = False
        self._error: BaseException | None = None

    def run_until_exit(self) -> None:
        """Raises the first error of `step` or of a guarded handler, once the loop has stopped."""
        pyglet.app.event_loop = self
        # On an M1, pyglet's loop is a timer that ignores what `idle` returns. With no interval,
        # it would never sleep.
        on_timer = any(kind.__name__ == "CocoaAlternateEventLoop" for kind in type(self).__mro__)
        self.run(_TIMER_INTERVAL if on_timer else None)
        if self._error:
            raise self._error

    def guard(self, handler: Callable[..., Any]) -> Callable[..., Any]:
        """Makes an error stop the loop. Windows and Macs call from C, where it would be lost."""

        def guarded(*arguments: object) -> Any:
            try:
                return handler(*arguments)
            except BaseException as error:
                self._error = self._error or error
                self.exit()
                return None

        return guarded

    def idle(self) -> float:
        # Some platforms call this from within a change of the window that `step` makes.
        if self._stepping or self.has_exit:
            return 0.0
        self._stepping = True
        sleep: float = self.guard(self._run_what_is_due)() or 0.0
        self._stepping = False
        return sleep

    def enter_blocking(self, *_: object) -> None:
        """Keeps the game running on Windows while the window is dragged, or its menu is open."""
        # Each step of a resize calls this, and a timer that is set again starts from the beginning.
        if not self._blocked:
            self._blocked = True
            pyglet.app.platform_event_loop.set_timer(self.idle, _BLOCKED_INTERVAL)

    def exit_blocking(self) -> None:
        self._blocked = False
        super().exit_blocking()

    def _run_what_is_due(self) -> float:
        self.clock.call_scheduled_functions(self.clock.update_time())
        sleep, scheduled = self._step(), self.clock.get_sleep_time(True)
        return max(sleep if scheduled is None else min(sleep, scheduled), 0.0)
