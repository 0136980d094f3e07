import pytest

from tests.support.browsing import open_as
from tests.support.cast import Table
from tests.support.playing import TALL_PHONE


@pytest.fixture
def valley(browser, transactional_db):
    table = Table()
    table.roll_unrest()
    return table


@pytest.fixture
def visit(new_page, website):
    def open_page(name, url, **options):
        return open_as(name, new_page(**{"base_url": website.url, "viewport": TALL_PHONE} | options), url)

    return open_page


@pytest.fixture
def pia(valley, visit):
    return visit("pia", valley.url("board"))
