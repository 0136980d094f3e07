import pytest

from . import saga as story


@pytest.fixture
def saga(once):
    return once(story.saga)
