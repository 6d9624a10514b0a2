import pytest


def sweep(values, first):
    """As parameters, of which all but the first few are left to the full run."""
    marked = [pytest.param(value, marks=pytest.mark.full) for value in values[first:]]
    return [*values[:first], *marked]
