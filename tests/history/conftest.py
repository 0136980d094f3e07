import pytest

from .saga import play_saga


@pytest.fixture
def saga(table, once):
    return once(play_saga, table)
