"""The painter: lays out a whole scene, and says what is under the pointer."""

from collections.abc import Sequence

from ecs_tetris.app.ui.scene import Board, OnCell, OnTimeline, Page, Scene, Target, Timeline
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
        room, inspected = edges.place_inspector(window, em, scene.inspector)
        status = Box(room.x, 0.5 * em, room.width, 2.2 * em).inset(0.5 * em, 0)
        if page and page.style != "dialog":
            room = room.trim(top=2.4 * em * bool(scene.status))
            if beside := self._pages.paint(canvas, room, em, page, bool(scene.boards)):
                self._boards(canvas, beside, em, scene.boards)
        else:
            room = room.trim(top=edges.status_room(em, scene.boards))
            room = self._timeline(canvas, room.inset(0.4 * em), em, scene.timeline)
            self._boards(canvas, room, em, scene.boards, keys=not page)
        if scene.status:
            canvas.part(edges.paint_status, status, em, scene.status)
        for box, tables in inspected:
            canvas.part(edges.paint_inspector, box, em, tables)
        notices = edges.place_notices(self._notice_corner(window, em, page), em, scene.notices)
        if page and page.style == "dialog":
            self._plans, self._track = (), None
            floor = notices[-1].card.y if notices else window.bottom
            self._pages.paint(canvas, window, em, page, boards=False, floor=floor)
        canvas.part(edges.paint_notices, em, tuple(notices))

    def _timeline(self, canvas: Canvas, room: Box, em: float, timeline: Timeline | None) -> Box:
        """Returns the room above it."""
        if not timeline:
            return room
        strip = room.trim(top=room.height - 2.8 * em)
        canvas.part(edges.paint_timeline, strip, em, timeline)
        self._track = edges.timeline_track(strip, em)
        return room.trim(bottom=3 * em)

    def _notice_corner(self, window: Box, em: float, page: Page | None) -> Box:
        """Notices keep beside the playfield if there is room; on a page, above its hints."""
        if self._plans and not page and window.right - self._plans[0].field.right > 14 * em:
            return window.trim(left=self._plans[0].field.right)
        return window.trim(bottom=2.4 * em) if page and page.hints else window

    def _boards(
        self, canvas: Canvas, room: Box, em: float, boards: Sequence[Board], keys: bool = True
    ) -> None:
        """Without `keys`, the legends keep their room but are not shown."""
        if not boards:
            return
        shapes = tuple(map(layout.shape_of, boards))
        legends = tuple(b.legend if canvas.look.legend and not b.small else () for b in boards)
        self._plans, places = legend.arrange(shapes, legends, room, max(em * 0.74, 10))
        for place in places if keys else ():
            canvas.part(place.paint, place.box, place.size, place.keys)
        for index, (board, plan) in enumerate(zip(boards, self._plans, strict=True)):
            made_for = (canvas, plan, 0 if board.out else board.view.headroom, board.view.kinds)
            if index not in self._stamps or self._stamps[index].made_for != made_for:
                self._stamps[index] = Stamps(*made_for)
            paint_board(canvas, plan, board, self._stamps[index])
