"""Keeps one quick case of a long test in `make test`, and leaves the rest to `make test-slow`."""

import pytest


def mostly_slow(cases, quick=1):
    """Returns the cases for `parametrize`, with all but the first `quick` of them marked slow."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[pytest.mark.slow] if index >= quick else [],
        )
        for index, case in enumerate(cases)
    ]
