import gc

import pytest
from django.template import Template
from django.utils import timezone, translation

from operations.state.reusing import forget_everything

pytest_plugins = [
    "tests.support.browser",
    "tests.support.cast",
    "tests.support.installation",
    "tests.support.kinds",
    "tests.support.once",
    "tests.support.servers",
    "tests.support.website",
    "tests.support.workers",
]


def pytest_collection_finish():
    # What is loaded by now stays to the end, so the collector need not go through it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _templates_unwatched(django_test_environment):
    """The test client would copy the context of every template, which no test reads."""
    Template._render = lambda template, context: template.nodelist.render(context)


@pytest.fixture(autouse=True)
def _default_language_and_zone():
    """A test client's request leaves its own active in this thread."""
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(autouse=True)
def _nothing_cached():
    """Tests roll back, so one campaign's id and revision come round again."""
    forget_everything()
