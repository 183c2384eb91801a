from functools import partial

import pytest


@pytest.fixture
def arena(bench):
    """A bench for Beast's systems."""
    return partial(bench, game="beast")
