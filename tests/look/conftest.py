import pytest

from tests.support.browser import PHONE

from . import site


@pytest.fixture(autouse=True)
def table(settings, monkeypatch):
    settings.ROOT_URLCONF = site.__name__
    monkeypatch.setattr(site, "table", site.Table())
    return site.table


@pytest.fixture
def tab(new_page, live_server):
    return new_page(base_url=live_server.url, viewport=PHONE)
