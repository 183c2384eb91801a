import pytest

from tests.window.desk import Desk


@pytest.fixture
def desk():
    with Desk() as desk:
        yield desk
