import pytest

from . import saga as story


@pytest.fixture
def saga(db):
    return story.saga()
