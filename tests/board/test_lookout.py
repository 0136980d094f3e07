"""The lookout answers polls in place of the view, so it must never say more than the view would."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from operations.mending.seats import hand_over_gm_seat
from tests.support.cast import account
from tests.support.pages import soup_of
from tribes.models import Account, Campaign, Seat
from tribes.polling import lookout as module
from tribes.polling.lookout import Lookout

TOKEN = "a-public-token-of-some-length"


@pytest.fixture
def lookout():
    return Lookout()


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 1000.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(module, "time", Clock())
    return module.time


class Page:
    """An open board whose first poll the lookout has seen."""

    def __init__(self, lookout, table, role, ref=None):
        self.lookout, self.client = lookout, table.clients[role]
        self.url = soup_of(self.client.get(f"/campaigns/{ref or table.id}/")).select_one("#pulse")["hx-get"]
        self.cookies = self.client.cookies.output(attrs=[], header="", sep=";")
        assert self.poll() is None
        lookout.look()

    def poll(self):
        return self.lookout.answer(*self.url.split("?"), self.cookies)


@pytest.fixture
def pages(lookout, planning):
    Campaign.objects.update(public_token=TOKEN)
    return {
        **{role: Page(lookout, planning, role) for role in ("gm", "player", "spectator")},
        "visiting": Page(lookout, planning, "gm", f"{planning.id}-spectator"),
        "public": Page(lookout, planning, "anonymous", f"public-{TOKEN}"),
    }


def test_a_poll_costs_no_query_and_a_look_at_a_quiet_table_one(lookout, pages, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert {page.poll() for page in pages.values()} == {b""}
    with django_assert_num_queries(1):
        lookout.look()


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda table: table.order("purge", "ape", "reptile-1"), {"player"}),
        (lambda table: table.watch("patrol", "ape"), {"gm"}),
        (lambda table: table.call_time(), {"gm", "player", "spectator", "visiting", "public"}),
    ],
)
def test_a_change_is_told_to_those_who_may_see_it_as_the_view_tells_it(
    lookout, planning, pages, change, told
):
    change(planning)
    lookout.look()
    assert {name for name, page in pages.items() if page.poll()} == told
    for page in pages.values():
        assert page.poll() == page.client.get(page.url).content


def change_password():
    pia = account("pia")
    pia.set_password("another long secret")
    pia.save()


LOSSES = {
    "signed out": ("player", lambda: Session.objects.all().delete()),
    "session expired": ("player", lambda: Session.objects.update(expire_date=timezone.now() - timedelta(1))),
    "password changed": ("player", change_password),
    "account closed": ("player", lambda: Account.objects.update(is_active=False)),
    "seat left": ("player", lambda: Seat.objects.filter(name="pia").update(left_at=timezone.now())),
    "campaign deleted": ("player", lambda: Campaign.objects.update(deleted_at=timezone.now())),
    "link withdrawn": ("public", lambda: Campaign.objects.update(public_token="")),
}


@pytest.mark.parametrize(("who", "lose"), LOSSES.values(), ids=LOSSES)
def test_whoever_has_lost_access_hears_of_no_later_change(lookout, planning, pages, who, lose):
    lose()
    Campaign.objects.update(public_revision=999)
    lookout.look()
    assert pages[who].poll() is None
    assert pages[who].client.get(pages[who].url).status_code in (302, 404)


def test_a_sign_out_is_noticed_at_a_quiet_table_too(clock, lookout, pages):
    pages["player"].client.logout()
    for _ in range(int(module.ADMITTED_SECONDS)):
        clock.now += 1
        assert pages["player"].poll() == b""
        lookout.look()
    assert pages["player"].poll() is None


def test_an_outsider_is_left_to_the_view(lookout, planning, pages):
    page = pages["player"]
    page.cookies = f"sessionid={planning.clients['outsider'].cookies['sessionid'].value}"
    page.poll()
    lookout.look()
    assert page.poll() is None


@pytest.mark.parametrize("query", ["", "seen=", "seen=-1", "seen=9999", "seen=٣", f"seen={'9' * 5000}"])
def test_an_odd_question_or_a_page_that_is_ahead_is_left_to_the_view(pages, query):
    page = pages["player"]
    page.url = f"{page.url.partition('?')[0]}?{query}"
    assert page.poll() is None


def test_an_old_look_is_not_trusted(clock, pages):
    clock.now += module.TRUSTED_SECONDS
    assert pages["player"].poll() is None


def test_closed_pages_are_forgotten(clock, lookout, pages, django_assert_num_queries):
    clock.now += module.REMEMBERED_SECONDS
    with django_assert_num_queries(0):
        lookout.look()


def test_made_up_cookies_do_not_keep_a_member_out(lookout, planning):
    for number in range(module.MAX_POLLERS + 1):
        lookout.answer(planning.url("pulse"), "seen=0", f"sessionid={number:032}")
    lookout.look()
    assert Page(lookout, planning, "player").poll() == b""


def test_a_page_is_out_of_date_once_its_reader_has_changed_seats(lookout, planning):
    # The hand-over's own change then makes up for the GM's counter, which a spectator lacks.
    Campaign.objects.update(gm_revision=1)
    page = Page(lookout, planning, "gm")
    before = planning.campaign.public_revision
    hand_over_gm_seat(planning.gm, planning.campaign.seats.get(role="spectator").number)
    Campaign.objects.update(public_revision=before + 1)
    lookout.look()
    assert page.poll() != b""
    assert page.client.get(page.url).status_code == 200
