import pytest

from tests.search.support import use_counted_clock


@pytest.fixture(autouse=True)
def counted_clock(monkeypatch):
    use_counted_clock(monkeypatch)
