from urllib.parse import quote

import pytest
from django.db import transaction

from tests.support import needs
from tests.support.browsing import violations
from tests.support.cast import Table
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


def test_axe_finds_one_faint_text_among_many_that_look_alike(new_page):
    page, legible = new_page(), "<p>Legible</p>" * 5
    for last, found in (("", False), ('<div style="background: #333"><p>Faint</p></div>', True)):
        for _again in range(2):
            page.goto(f"data:text/html,<main>{legible}{quote(last)}</main>")
            assert any(each.startswith("color-contrast") for each in violations(page)) is found


def test_a_campaign_is_played_once_and_then_copied(once):
    played = []

    def play():
        played.append(Table())
        return played[-1]

    for _again in range(2):
        with transaction.atomic():
            assert once(play).campaign.seats.count() == 4
            transaction.set_rollback(True)
    assert len(played) == 1
