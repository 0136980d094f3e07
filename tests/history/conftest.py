import pytest

from .saga import play_saga


@pytest.fixture
def saga(table):
    return play_saga(table)
