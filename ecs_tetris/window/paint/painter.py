"""The painter: lays out a whole scene, and says what is under the pointer."""

from collections.abc import Sequence

from ecs_tetris.app.scene import Board, OnCell, OnTimeline, Scene, Target
from ecs_tetris.config.preferences import LookSettings
from ecs_tetris.config.themes import Theme
from ecs_tetris.window.paint import edges, layout, legend
from ecs_tetris.window.paint.atlas import Atlas, AtlasFullError
from ecs_tetris.window.paint.board import paint_board
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.geometry import Box, clamp
from ecs_tetris.window.paint.layout import Plan
from ecs_tetris.window.paint.page import PagePainter
from ecs_tetris.window.paint.playfield import Stamps

_ATLAS_SIDE = 1024
_LARGEST_ATLAS = 16384


class Painter:
    def __init__(self, theme: Theme, look: LookSettings) -> None:
        self._canvas = Canvas(theme, look, Atlas(_ATLAS_SIDE))
        self._pages = PagePainter()
        self._stamps: dict[int, Stamps] = {}
        self._plans: Sequence[Plan] = ()
        self._track: Box | None = None

    @property
    def atlas(self) -> Atlas:
        """The pictures that the last frame's layers are cut from."""
        return self._canvas.atlas

    def scroll_limit(self) -> int:
        """How far the content of the last page can be scrolled."""
        return self._pages.scroll_limit

    def restyle(self, theme: Theme, look: LookSettings) -> None:
        self._canvas = Canvas(theme, look, Atlas(self.atlas.side))

    def paint(self, scene: Scene, width: int, height: int) -> list[bytes]:
        """The scene as layers of rectangles, for a window of so many pixels."""
        side = self.atlas.side
        while True:
            try:
                self._scene(self._canvas, Box(0, 0, width, height), scene)
                return self._canvas.finish()
            except AtlasFullError:
                if side > _LARGEST_ATLAS:
                    raise
                # Dropping what is no longer shown is usually enough; if not, the atlas grows.
                self._canvas = Canvas(self._canvas.theme, self._canvas.look, Atlas(side))
                side *= 2

    def target(self, x: float, y: float, scrubbing: bool = False) -> Target:
        """What the last frame had at a pixel. A pointer that is `scrubbing` keeps the timeline."""
        for box, row in reversed(self._pages.places):
            if box.holds(x, y):
                return row
        if (track := self._track) and (scrubbing or track.inset(-8, 0).holds(x, y)):
            return OnTimeline(clamp((x - track.x) / max(track.width, 1)))
        for index, plan in enumerate(self._plans):
            if plan.field.holds(x, y):
                column, down = (x - plan.field.x) // plan.cell, (y - plan.field.y) // plan.cell
                return OnCell(index, int(column), int(plan.field.height // plan.cell - 1 - down))
        return None

    def _scene(self, canvas: Canvas, window: Box, scene: Scene) -> None:
        em = max(round(min(3.5 + window.height / 48, window.width / 27)), 11)
        page = scene.page
        self._plans, self._track, self._pages.places = (), None, []
        canvas.part(Canvas.gradient, window, canvas.theme.background, canvas.theme.horizon)
        whole = window
        window, inspected = edges.place_inspector(whole, em, scene.inspector)
        if page and page.style != "dialog":
            room = window.trim(top=2.4 * em * bool(scene.status))
            if beside := self._pages.paint(canvas, room, em, page, bool(scene.boards)):
                self._boards(canvas, beside, em, scene.boards)
        else:
            room = window.inset(0.4 * em).trim(top=2.4 * em * bool(scene.status))
            if scene.timeline:
                room = room.trim(bottom=3 * em)
                strip = Box(room.x, room.bottom + 0.2 * em, room.width, 2.8 * em)
                canvas.part(edges.paint_timeline, strip, em, scene.timeline)
                self._track = edges.timeline_track(strip, em)
            self._boards(canvas, room, em, scene.boards)
        if scene.status:
            strip = Box(window.x + 0.5 * em, 0.5 * em, window.width - em, 2.2 * em)
            canvas.part(edges.paint_status, strip, em, scene.status)
        for box, tables in inspected:
            canvas.part(edges.paint_inspector, box, em, tables)
        window = whole
        if page and page.style == "dialog":
            self._plans, self._track = (), None
            self._pages.paint(canvas, window, em, page, boards=False)
        # During play, notices keep off the playfield if there is room beside it.
        playing = bool(self._plans) and not page
        beside = window.right - self._plans[0].field.right if playing else window.width
        corner = window.trim(left=window.width - (beside if beside > 14 * em else window.width))
        canvas.part(edges.paint_notices, corner, em, scene.notices, playing)

    def _boards(self, canvas: Canvas, room: Box, em: float, boards: Sequence[Board]) -> None:
        if not boards:
            return
        shapes = tuple(map(layout.shape_of, boards))
        legends = tuple(b.legend if canvas.look.legend and not b.small else () for b in boards)
        self._plans, keys = legend.arrange(shapes, legends, room, max(em * 0.74, 10))
        for place in keys:
            canvas.part(place.paint, place.box, place.size, place.keys)
        for index, (board, plan) in enumerate(zip(boards, self._plans, strict=True)):
            made_for = (canvas, plan, 0 if board.out else board.view.headroom, board.view.kinds)
            if index not in self._stamps or self._stamps[index].made_for != made_for:
                self._stamps[index] = Stamps(*made_for)
            paint_board(canvas, plan, board, self._stamps[index])
