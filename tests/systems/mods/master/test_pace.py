import pytest

from components import (
    Level,
    LevelReached,
    LinesCleared,
    Piece,
    PieceLocked,
    PieceSpawned,
    Score,
    Speed,
    Turn,
)
from systems.mods.master.pace import GRAVITY, EntryDelay, Levels, Pace, Sections, row_micros


def at_level(bench, level, *systems, **options):
    return bench(
        Pace,
        *systems,
        mods=["master"],
        settings={"master.section": level // 100, "level.start": level % 100},
        **options,
    )


@pytest.mark.parametrize("level", GRAVITY)
def test_a_piece_falls_by_256ths_of_a_row_frame_for_frame(bench, level):
    game = at_level(bench, level, "gravity", "collision", piece="I")
    frames = range(1, 19 * 256 // GRAVITY[level] + 2)
    top, fallen = game.get(Piece).y, []
    for _ in frames:
        game.step()
        fallen.append(top - game.get(Piece).y)
    assert fallen == [min(frame * GRAVITY[level] // 256, 19) for frame in frames]


@pytest.mark.parametrize(
    ("level", "frames"),
    [(29, 64), (199, 256 / 144), (200, 64), (251, 1), (499, 1 / 3), (998, 0.05)],
)
def test_gravity_follows_the_level(bench, level, frames):
    micros = at_level(bench, level).get(Speed).micros_per_row
    assert micros == pytest.approx(frames * 1e6 / 60, rel=0.001)


def test_no_game_starts_at_the_last_level(bench):
    assert at_level(bench, 999).get(Level).number == 998


@pytest.mark.parametrize(("rows", "wait"), [((), 30), ((0,), 71), ((0, 1, 2, 3), 71)])
def test_the_next_piece_waits_30_frames_and_41_more_after_a_clear(bench, rows, wait):
    game = bench(EntryDelay, mods=["master"])
    game.emit(PieceLocked(game.player, "I", 0, (), ()))
    if rows:
        game.emit(LinesCleared(game.player, rows))
    game.step(wait)
    assert game.get(Turn).delays
    game.step()
    assert not game.get(Turn).delays


def after_a_piece(bench, level, pieces=1, new=True):
    game = at_level(bench, level, Levels)
    game.get(Score).pieces = pieces
    game.emit(PieceSpawned(game.player, 0, new))
    game.step()
    return game


@pytest.mark.parametrize(
    ("level", "after"), [(0, 1), (98, 99), (99, 99), (100, 101), (899, 899), (997, 998), (998, 998)]
)
def test_a_piece_adds_a_level_except_at_a_section_stop(bench, level, after):
    assert after_a_piece(bench, level).get(Level).number == after


def test_the_first_piece_adds_no_level_nor_does_one_from_hold(bench):
    assert after_a_piece(bench, 0, pieces=0).get(Level).number == 0
    assert after_a_piece(bench, 0, new=False).get(Level).number == 0


def test_a_piece_enters_at_the_speed_of_the_level_that_it_makes(bench):
    assert after_a_piece(bench, 250).get(Speed).micros_per_row == row_micros(251)


@pytest.mark.parametrize(
    ("level", "lines", "after", "reached", "over"),
    [
        (10, 4, 14, [], None),
        (99, 1, 100, [100], None),
        (298, 4, 302, [300], None),
        (997, 4, 999, [999], "goal"),
    ],
)
def test_lines_add_levels_and_finish_sections(bench, level, lines, after, reached, over):
    game = at_level(bench, level, Levels)
    game.step(6)
    game.emit(LinesCleared(game.player, tuple(range(lines))))
    game.step()
    assert (game.get(Level).number, game.over) == (after, over)
    assert [event.level for event in game.emitted(LevelReached)] == reached
    assert game.get(Sections).ends == [7] * len(reached)
