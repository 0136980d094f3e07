import pytest

from tests.support import needs
from tribes.models import Account


def test_the_browser_and_the_test_share_one_database(new_page, website, workers):
    Account.objects.create_user("gm", password="a long password")
    page = new_page(base_url=website.url)
    page.goto("/accounts/login/")
    page.fill("[name=username]", "gm")
    page.fill("[name=password]", "a long password")
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    assert Account.objects.get().last_login is not None


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_program_skips_the_test_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(
        (pytest.skip.Exception, pytest.fail.Exception), match="Nothing is not installed"
    ) as met:
        needs.program("Nothing", "no-such-program")
    assert met.type is outcome
