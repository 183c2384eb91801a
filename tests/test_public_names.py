"""The public names. One may be added; none may go."""

import importlib

import pytest

PUBLIC = {
    "ecs_tetris": """
        Action Adjustment Game Goal Help MILLITICKS Message Meta Mod ModError Mode Phase Rules Scope
        SettingError Settings Sound Stat Stream System TICKS_PER_SECOND Tick UserError assets clock
        components_of milliticks query single ticks
    """,
    "ecs_tetris.stacking": """
        BotAdvice Contender GarbageSettings GoalSettings GravitySettings HandlingSettings KickTable
        LevelSettings LockSettings PieceSet PieceSettings Placement PlayfieldSettings PracticeTools
        Randomizer ScoringSettings Shape State Table Targeting add_square award board_text box_of
        by_seat cells_of chosen clear_name delete_piece delete_square describe_piece drop_distance
        entry fill_board find_kick fits judge_spin make_piece move_row obstacles place_square
        players playfield put_in_play raise_rows remove_rows rising_is_held shapes shift_distance
        shortest_way spawn_point square_at square_kinds stack_height take_out_of_play take_square
        targets
    """,
    "ecs_tetris.testing": """
        Bench bench
    """,
    "components": """
        Attack AttackArrived AttackSent AttackWanted Backdrop Badge CancelWanted Caption Cell
        ClearJudged ClearScored Controls Effect FAR Fall Figure FinesseFault FullRows FullRowsFound
        GARBAGE GameEnded Garbage Handling HandlingChanged Hold HoldWanted Hud Image KeyChanged
        Label LastLock Level LevelReached LinesCleared LinesMade LockTimer MessageSent Meter
        MoveRefused MoveWanted Opponent OpponentsChanged Overlay Owner PALETTE Panel Piece PieceHeld
        PieceLocked PieceMoved PieceSpawned Placed Player Playfield PointsEarned Position
        PositionWanted Preview Queue RiseWanted Rising RowsRisen Score SpawnWanted Speed Sprite
        Square SquareKind SquaresSettled Streak Tally Text Tile ToppedOut Turn TurnEnded TurnWanted
        View
    """,
}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_module_offers_exactly_its_pinned_names(name):
    module = importlib.import_module(name)
    assert sorted(module.__all__) == PUBLIC[name].split()
    assert all(hasattr(module, each) for each in module.__all__)
