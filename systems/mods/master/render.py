"""What the arcade game shows: the next grade, the section stop and the sections' times."""

from itertools import pairwise

from components import Caption, Figure, Label, Level, Player
from ecs_tetris import Phase, System, Tick, clock, query, single

from .grades import GRADES, POINTS, Grade, GradeReached
from .pace import LAST_LEVEL, SECTION, Entering, MasterSettings, Sections, section_end

GHOST_BELOW = 100
SECTIONS_SHOWN = 4
NOT_IN_THE_ARCADE = ("apm", "longest_combo", "longest_back_to_back")


class RenderWell(System[MasterSettings]):
    """Takes the ghost away from level 100, and leaves cleared rows open until the stack falls."""

    name = "master_render_well"
    phase = Phase.RENDER
    after = ("render",)

    def process(self, tick: Tick) -> None:
        view = tick.view
        if single(Level).number >= GHOST_BELOW:
            view.tiles = {cell: tile for cell, tile in view.tiles.items() if not tile.ghost}
        # A partner plays on meanwhile, and must see the stack where it really is.
        if tick.over or len(query(Player)) > 1:
            return
        for _, entering in query(Entering):
            if tick.number < entering.until - self.settings.are:
                for row in entering.cleared:
                    view.tiles = {(x, y + (y >= row)): t for (x, y), t in view.tiles.items()}


class RenderProgress(System[MasterSettings]):
    """Shows the level against its section's end, the next grade's score and the section times."""

    name = "master_render_progress"
    phase = Phase.RENDER
    after = ("render_panels", "render_results")
    reads = (GradeReached,)

    def process(self, tick: Tick) -> None:
        view, level, grade = tick.view, single(Level).number, single(Grade).number
        view.figures = [
            each._replace(value=f"{level} / {section_end(level)}") if each.id == "level" else each
            for each in view.figures
            if each.id not in ("lines", "pps")
        ]
        ahead = list(POINTS.values())[grade + 1 :]
        wanted = f"{ahead[0]:,}" if ahead else "?"
        view.figures.append(Figure(Label("Next grade", "next_grade"), wanted))
        times = self._section_times(tick, level)
        view.figures += times[-SECTIONS_SHOWN:]
        view.headline = f"Grade {GRADES[grade]}"
        if tick.over:
            kept = [each for each in view.results if each.id not in NOT_IN_THE_ARCADE]
            view.results = [Figure(Label("Level", "level"), str(level)), *kept, *times]
        for reached in self.read(GradeReached):
            view.announce("grade", Caption(f"Grade {reached.grade}", "yellow", large=True))

    def _section_times(self, tick: Tick, level: int) -> list[Figure]:
        """Return the time of each finished section, and of the one being played."""
        ends = single(Sections).ends
        figures = []
        spans = pairwise([0, *ends] if level == LAST_LEVEL else [0, *ends, tick.number])
        for number, (began, ended) in enumerate(spans, self.settings.section):
            first = number * SECTION
            label = Label(f"{first}-{first + SECTION - 1}", f"section_{number}")
            running = ended == tick.number and not tick.over
            figures.append(Figure(label, clock(ended - began, 1 if running else 2), "right"))
        return figures
