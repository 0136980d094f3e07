import pytest
from django.core.handlers.wsgi import WSGIHandler

from tests.support.browser import PHONE
from tests.support.website import running

from . import site


@pytest.fixture(autouse=True)
def table(settings, monkeypatch):
    settings.ROOT_URLCONF = site.__name__
    monkeypatch.setattr(site, "table", site.Table())
    return site.table


@pytest.fixture
def tab(table, transactional_db, new_page):
    with running(WSGIHandler(), lambda seen: [each for each in seen if each != table.watch]) as server:
        yield new_page(base_url=server.url, viewport=PHONE)
