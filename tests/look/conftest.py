import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from . import site


@pytest.fixture(autouse=True)
def table(settings, monkeypatch):
    settings.ROOT_URLCONF = site.__name__
    monkeypatch.setattr(site, "table", site.Table())
    return site.table


@pytest.fixture(scope="module")
def chromium():
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as p:
        yield p.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(chromium, live_server):
    context = chromium.new_context(base_url=live_server.url, viewport={"width": 360, "height": 740})
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors
