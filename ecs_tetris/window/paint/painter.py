"""The painter lays out a whole scene, and says what is under the pointer."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from ecs_tetris.app.ui.scene import Board, OnCell, OnTimeline, Page, Scene, Target, Timeline
from ecs_tetris.config.themes import Theme
from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.play.standings import Arc
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.window.paint import edges, legend
from ecs_tetris.window.paint.atlas import Atlas, AtlasFullError
from ecs_tetris.window.paint.backdrop import Backdrop
from ecs_tetris.window.paint.board import paint_board
from ecs_tetris.window.paint.canvas import Canvas, Layer
from ecs_tetris.window.paint.forms.coach import paint_coach, place_coach
from ecs_tetris.window.paint.forms.style import Places
from ecs_tetris.window.paint.forms.timeline import HEIGHT, paint_timeline
from ecs_tetris.window.paint.geometry import Box, clamp
from ecs_tetris.window.paint.layout import BoardLayout, shapes_of
from ecs_tetris.window.paint.match import attacks, scoreboard
from ecs_tetris.window.paint.match.crowd import Crowd
from ecs_tetris.window.paint.page import PagePainter
from ecs_tetris.window.paint.tiles import TileCache

_ATLAS_SIDE = 3072
_LARGEST_ATLAS = 16384


class Painter:
    def __init__(self, theme: Theme, look: LookSettings) -> None:
        self._canvas = Canvas(theme, look, Atlas(_ATLAS_SIDE))
        self._pages = PagePainter()
        self._tile_caches: dict[int, TileCache] = {}
        self._crowd: Crowd | None = None
        self.layouts: Sequence[BoardLayout] = ()
        """The boards of the last frame lie here."""
        self._track: Box | None = None
        self._backdrop, self._legends = Backdrop(), legend.Fader()
        self._animations: dict[int, tuple[object, float]] = {}
        """Each board has shown these animations, at these ages, since this time."""
        self.fast = False
        """The machine keeps up with full effects, which is what `auto` goes by."""

    @property
    def lively(self) -> bool:
        """Says whether the effects are full."""
        look = self._canvas.look
        return not look.calm and (look.effects == "full" or (look.effects == "auto" and self.fast))

    @property
    def due(self) -> float:
        """Returns when the last scene should be painted again, if it stays the same."""
        return self._canvas.due

    @property
    def atlas(self) -> Atlas:
        """The last frame's layers are cut from the pictures in this atlas."""
        return self._canvas.atlas

    @property
    def places(self) -> Places:
        """The rows and arrows of the last frame's menu lie here."""
        return self._pages.places

    def scroll_limit(self) -> int:
        """Returns how far the content of the last page can be scrolled."""
        return self._pages.scroll_limit

    def restyle(self, theme: Theme, look: LookSettings) -> None:
        self._canvas = Canvas(theme, look, Atlas(self.atlas.side))

    def paint(self, scene: Scene, width: int, height: int, now: float = 0.0) -> list[Layer]:
        """Returns the scene as layers of rectangles, for a window of so many pixels."""
        side = self.atlas.side
        while True:
            self._canvas.now, self._canvas.due, self._canvas.lively = now, inf, self.lively
            try:
                self._scene(self._canvas, Box(0, 0, width, height), scene)
                return self._canvas.finish()
            except AtlasFullError:
                if side > _LARGEST_ATLAS:
                    raise
                # Dropping what is no longer shown is usually enough; if not, the atlas grows.
                self._canvas = Canvas(self._canvas.theme, self._canvas.look, Atlas(side))
                side *= 2

    def rehearse(self, scene: Scene, width: int, height: int) -> None:
        """Paints a scene out of sight, and keeps its pictures and the layers of its page."""
        stand_in = Painter(self._canvas.theme, self._canvas.look)
        canvas = Canvas(self._canvas.theme, self._canvas.look, self.atlas)
        if self.atlas.roomy:
            with suppress(AtlasFullError):
                stand_in._scene(canvas, Box(0, 0, width, height), scene)
            if scene.page:
                self._canvas.keep_layers_of(canvas)

    def target(self, x: float, y: float, scrubbing: bool = False) -> Target:
        """Returns what the last frame had at a pixel. While `scrubbing`, that is the timeline."""
        for box, row in reversed(self._pages.places):
            if box.holds(x, y):
                return row
        if (track := self._track) and (scrubbing or track.inset(-8, 0).holds(x, y)):
            return OnTimeline(clamp((x - track.x) / max(track.width, 1)))
        for index, layout in enumerate(self.layouts):
            if layout.field.holds(x, y):
                column, down = (
                    (x - layout.field.x) // layout.cell,
                    (y - layout.field.y) // layout.cell,
                )
                return OnCell(
                    index, int(column), int(layout.field.height // layout.cell - 1 - down)
                )
        return None

    def _scene(self, canvas: Canvas, window: Box, scene: Scene) -> None:
        em = max(round(min(3.5 + window.height / 48, window.width / 27)), 11)
        page, score = scene.page, scene.scoreboard
        self.layouts, self._track, self._pages.places = (), None, []
        self._backdrop.paint(canvas, window, scene.boards)
        room, inspected = edges.place_inspector(window, em, scene.inspector)
        status = Box(room.x, 0.1 * em, room.width, 1.6 * em).inset(0.5 * em, 0)
        if page and page.style != "dialog":
            room = room.trim(top=2.4 * em if scene.status else 0)
            if beside := self._pages.paint(canvas, room, em, page, bool(scene.boards)):
                self._boards(canvas, beside, em, scene.boards)
            self._track = self._pages.track
        elif not (page and page.lead):
            if scene.coach:
                panel, room = place_coach(room, em)
            if score:
                band = room._replace(height=scoreboard.HEIGHT * em)
                scoreboard.paint_scoreboard(canvas, band, em, score)
            room = room.trim(top=band.height if score else edges.status_room(em, scene.boards))
            room = room.inset(0.4 * em, 0 if len(scene.boards) == 1 else 0.4 * em)
            room = self._timeline(canvas, room, em, scene.timeline)
            self._boards(canvas, room, em, scene.boards, not page, score.arcs if score else ())
            if scene.coach:
                paint_coach(canvas, window, panel, em, scene.coach)
            status = edges.clear_of(status, self.layouts)
        if scene.status and not score:
            canvas.layer(edges.paint_status, status, em, scene.status)
        for box, tables in inspected:
            canvas.layer(edges.paint_inspector, box, em, tables)
        notices = edges.place_notices(self._notice_corner(window, em, page), em, scene.notices)
        if notices and page and page.style != "dialog":
            # A page has its buttons at the bottom, and room beside its title.
            rise = notices[-1].card.y - 0.7 * em
            notices = [n._replace(card=n.card._replace(y=n.card.y - rise)) for n in notices]
        if page and page.style == "dialog":
            self.layouts, self._track = (), None
            floor = notices[-1].card.y if notices else window.bottom
            self._pages.paint(canvas, window, em, page, boards=False, floor=floor)
        canvas.layer(edges.paint_notices, em, tuple(notices))

    def _timeline(self, canvas: Canvas, room: Box, em: float, timeline: Timeline | None) -> Box:
        """Paints the timeline, if there is one, and returns the room above it."""
        if not timeline:
            return room
        strip = room.trim(top=room.height - HEIGHT * em)
        self._track = paint_timeline(canvas, strip, em, timeline)
        return room.trim(bottom=(HEIGHT + 0.4) * em)

    def _notice_corner(self, window: Box, em: float, page: Page | None) -> Box:
        """Notices keep beside the playfield if there is room; on a page, above its hints."""
        if self.layouts and not page and window.right - self.layouts[0].field.right > 14 * em:
            return window.trim(left=self.layouts[0].field.right)
        return window.trim(bottom=2.4 * em) if page and page.hints else window

    def _boards(
        self,
        canvas: Canvas,
        room: Box,
        em: float,
        boards: Sequence[Board],
        keys: bool = True,
        arcs: Sequence[Arc] = (),
    ) -> None:
        """Without `keys`, the legends keep their room but are not shown."""
        if not boards:
            return
        shapes = shapes_of(boards)
        legends = tuple(b.legend if canvas.look.legend and not b.small else () for b in boards)
        self.layouts, places = legend.arrange_with_legends(
            shapes, legends, room, max(em * 0.74, 10)
        )
        pieces = min((board.view.pieces for board in boards if board.legend), default=0)
        # A replay's legend has the viewer's own keys, which the player's pieces do not teach.
        self._legends.paint(canvas, places if keys else (), 0 if self._track else pieces)
        if small := [index for index, board in enumerate(boards) if board.small]:
            if not self._crowd or self._crowd.made_for != (canvas, self.layouts, small):
                self._crowd = Crowd(canvas, self.layouts, small)
            self._crowd.paint(boards)
        if len(boards) > 1:
            # Arcs pass behind the large boards, and so hide none of their squares.
            attacks.paint_arcs(canvas, em, arcs, boards, self.layouts)
        for index, board in enumerate(boards):
            if board.small:
                continue
            layout = self.layouts[index]
            made_for = (canvas, layout, 0 if board.out else board.view.headroom, board.view.kinds)
            if index not in self._tile_caches or self._tile_caches[index].made_for != made_for:
                self._tile_caches[index] = TileCache(*made_for)
            canvas.since_tick = self._since_tick(canvas, index, board)
            paint_board(canvas, layout, board, self._tile_caches[index])

    def _since_tick(self, canvas: Canvas, index: int, board: Board) -> float:
        """Lets animations run on between ticks, but never further than the next one would."""
        playing = (*board.view.effects, *board.view.captions)
        if not (playing and canvas.lively):
            return 0.0
        shown, since = self._animations.get(index, (None, 0.0))
        if playing != shown:
            self._animations[index] = playing, (since := canvas.now)
        share = clamp((canvas.now - since) * TICKS_PER_SECOND)
        if share < 1:
            canvas.wake()
        return share
