"""Cases that only `scripts/test -m long` runs, since CI has twenty minutes."""

import pytest


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


def long_except(cases, *usual):
    """For cases that go through much the same code."""
    assert all(case in cases for case in usual)
    return [case if case in usual else long(case) for case in cases]
