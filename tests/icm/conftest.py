import pytest

from icmkit.icm import engine, race, race_arrays


@pytest.fixture(params=["compiled", "numpy"])
def kernels(request, monkeypatch):
    """Runs the test once on each path."""
    is_compiled = request.param == "compiled"
    monkeypatch.setattr(engine, "has_numba", lambda: is_compiled)
    return race if is_compiled else race_arrays


@pytest.fixture(params=["one table", "windows"])
def either_method(request, kernels, monkeypatch):
    """Runs the test with each way to a field's equities, whichever is the quicker."""
    monkeypatch.setattr(kernels, "suits_one_table", lambda *_: request.param == "one table")
