"""The backdrop shows the theme's scene for the level, and answers the game in front of it."""

from collections.abc import Sequence
from functools import cache
from math import inf

from PIL import Image

from components import Effect, View
from ecs_tetris.app.ui.scene import Board
from ecs_tetris.config.themes import mix
from ecs_tetris.settings.scenery import read_scenery
from ecs_tetris.window.paint import shapes
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.geometry import Box, clamp
from ecs_tetris.window.paint.scenery import Stage
from ecs_tetris.window.paint.transforms import faded

BACKDROP_LAYERS = 3
"""A frame starts with this many layers of backdrop, which cover the whole window."""
_RATE = 20
"""The scenes are slow, so they are painted only this many times a second."""
_CHANGE_SECONDS, _PULSE_SECONDS, _DANGER_SECONDS = 1.2, 0.7, 0.6
_PULSE_GAP = 0.35
"""Clears that come sooner than this after a pulse start none, so that nothing flickers."""
_NO_GAME = View()
_of_mod = cache(read_scenery)


class Backdrop:
    """It moves only on a lively canvas. On any other it changes with the level and no more."""

    def __init__(self) -> None:
        self._stage: Stage | None = None
        self._before = b""
        self._changed_at = self._pulsed_at = -inf
        self._pulse = self._danger = self._now = 0.0
        self._fresh: list[Effect] = []

    def paint(self, canvas: Canvas, window: Box, boards: Sequence[Board]) -> None:
        self._paint(canvas, window, boards)
        canvas.end_layer()

    def _paint(self, canvas: Canvas, window: Box, boards: Sequence[Board]) -> None:
        theme = canvas.theme
        view = next((board.view for board in boards if not board.small), _NO_GAME)
        step = max(view.level - 1, 0)
        scenes = (_of_mod(view.backdrop.file),) if view.backdrop else theme.scenes
        if not scenes or canvas.look.effects == "off":
            canvas.layer(Canvas.gradient, window, theme.background, theme.horizon)
            return
        self._follow(view, canvas.now)
        tint = theme.colour(theme.tints[step % len(theme.tints)])
        made_for = (canvas, window, scenes[step % len(scenes)], tint)
        if not self._stage or self._stage.made_for != made_for:
            if self._stage and self._stage.made_for[:2] == made_for[:2]:
                self._before, self._changed_at = self._stage.at(canvas.now), canvas.now
            else:
                self._changed_at = -inf
            self._stage = Stage(*made_for)
        seconds = int(canvas.now * _RATE) / _RATE if canvas.lively else 0
        canvas.layer(_scenery, self._stage, seconds)
        if not canvas.lively:
            return
        canvas.wake(1 / _RATE)
        if (left := 1 - (canvas.now - self._changed_at) / _CHANGE_SECONDS) > 0:
            canvas.replay(faded(self._before, left))
        if (left := 1 - (canvas.now - self._pulsed_at) / _PULSE_SECONDS) > 0:
            spread = window.inset(-window.height * (0.5 - 0.4 * left))
            canvas.picture(canvas.atlas.sprite(shapes.glow), spread, tint, self._pulse * left**2)
            canvas.wake()
        if self._danger:
            tight = window.inset(-window.height * 0.5 * (1 - self._danger) - 8)
            colour = mix(theme.danger, theme.background, 0.62)
            canvas.picture(canvas.atlas.sprite(_vignette), tight, colour, 0.9 * self._danger)

    def _follow(self, view: View, now: float) -> None:
        step = (now - self._now) / _DANGER_SECONDS
        self._danger, self._now = clamp(self._danger + (step if view.danger else -step)), now
        fresh = [effect for effect in view.effects if effect.age < 3]
        # A paused game shows the same young effects for ever, and they must pulse only once.
        if fresh == self._fresh:
            return
        self._fresh = fresh
        cleared = sum(len(effect.cells) for effect in fresh if effect.name == "clear")
        size = (
            1
            if any(effect.name == "shine" for effect in fresh)
            else cleared / 5 / max(view.width, 1)
        )
        if size and now - self._pulsed_at >= _PULSE_GAP:
            self._pulse, self._pulsed_at = 0.7 * min(size, 1), now


def _scenery(canvas: Canvas, stage: Stage, seconds: float) -> None:
    canvas.replay(stage.at(seconds))


def _vignette() -> Image.Image:
    return Image.radial_gradient("L").point(lambda level: clamp((level - 50) / 150) ** 1.5 * 255)
