from contextlib import closing

import pytest

from ecs_tetris.storage import Store


@pytest.fixture
def store():
    with closing(Store()) as store:
        yield store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"
