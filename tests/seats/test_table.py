from datetime import timedelta

import pytest

from operations.play import invitations
from operations.play import seats as services
from operations.play.campaigns import start_campaign
from operations.play.invitations import invitation_path, invite, live_invitations
from tests.support.cast import account, gm_of, signed_in
from tribes.errors import Refused
from tribes.models import Campaign, Role

from .conftest import seat_of, seated, table_path


def test_only_the_manager_sees_the_links(valley):
    token = invite(gm_of(valley), Role.PLAYER).token
    pages = {name: signed_in(name).get(table_path(valley)).text for name in seated(valley)}
    assert [name for name, page in pages.items() if token in page] == ["greta"]
    assert all("greta" in page and "pia" in page for page in pages.values())


@pytest.mark.parametrize("action", ["invite/", "revoke/", "seats/3/remove/", "seats/3/invite/"])
@pytest.mark.parametrize(("name", "status"), [("pia", 403), ("sam", 403), ("stranger", 404)])
def test_only_the_manager_manages(valley, action, name, status):
    assert (
        signed_in(name).post(table_path(valley, action), {"role": "player", "hours": 1}).status_code == status
    )


def test_a_link_lasts_as_long_as_chosen_or_until_revoked(valley):
    greta = signed_in("greta")
    greta.post(table_path(valley, "invite/"), {"role": "spectator", "hours": 24})
    made = live_invitations(valley).get()
    assert (made.role, made.expires_at - made.created_at) == (Role.SPECTATOR, timedelta(days=1))
    greta.post(table_path(valley, "revoke/"), {"token": made.token})
    assert not live_invitations(valley)


def test_a_gm_revokes_only_their_own_campaigns_links(valley):
    other = start_campaign("Elsewhere", account("olga"))
    signed_in("greta").post(table_path(valley, "revoke/"), {"token": invite(gm_of(other), Role.PLAYER).token})
    assert live_invitations(other)


@pytest.mark.parametrize("data", [{"role": "gm", "hours": 1}, {"role": "player", "hours": 10**9}, {}])
def test_only_the_offered_links_can_be_made(valley, data):
    assert signed_in("greta").post(table_path(valley, "invite/"), data).status_code == 422
    assert not live_invitations(valley)


def test_open_links_are_limited(valley):
    for _ in range(invitations.MAX_LINKS):
        invite(gm_of(valley), Role.PLAYER)
    page = signed_in("greta").post(table_path(valley, "invite/"), {"role": "player", "hours": 1}).text
    assert "20 open links at most" in page


def test_a_sandbox_takes_no_invitations(valley):
    Campaign.objects.update(sandbox=True)
    assert "Make a link" not in signed_in("greta").get(table_path(valley)).text
    with pytest.raises(Refused, match="demo campaign"):
        invite(gm_of(valley), Role.PLAYER)


def test_a_held_seat_gets_no_link(valley):
    page = signed_in("greta").post(table_path(valley, "seats/2/invite/"), follow=True).text
    assert "no longer free" in page
    assert not live_invitations(valley)


def test_links_use_the_address_that_phones_can_reach(valley, settings):
    path, greta = invitation_path(invite(gm_of(valley), Role.PLAYER)), signed_in("greta")
    assert "only on this computer" in greta.get(table_path(valley), headers={"Host": "localhost"}).text
    settings.SITE_URL = "http://valley.example.org:8000"
    page = greta.get(table_path(valley), headers={"Host": "localhost"}).text
    assert settings.SITE_URL + path in page
    assert "only on this computer" not in page


def test_whoever_leaves_is_an_outsider_and_is_listed_as_gone(valley, changes):
    pia = signed_in("pia")
    assert pia.get(table_path(valley, "leave/")).status_code == 200
    assert not changes()
    pia.post(table_path(valley, "leave/"))
    assert changes() == [("pia", "left", "pia")]
    assert pia.get(table_path(valley)).status_code == 404
    assert "pia" in signed_in("sam").get(table_path(valley)).text.partition("Who has left")[2]


def test_the_gm_cannot_leave_or_be_removed(valley, changes):
    valley.seats.filter(name="pia").update(organiser=True)
    assert "cannot leave" in signed_in("greta").post(table_path(valley, "leave/"), follow=True).text
    assert (
        "cannot be removed" in signed_in("pia").post(table_path(valley, "seats/1/remove/"), follow=True).text
    )
    assert not changes()


def test_the_last_organiser_stays(db):
    campaign = start_campaign("No GM", None)
    first, second = (services.add_seat(campaign, account(n), Role.PLAYER, organiser=True) for n in "ab")
    services.leave(first)
    with pytest.raises(Refused, match="only organiser"):
        services.leave(second)


def test_removal_asks_first_happens_once_and_can_close_the_links(valley, changes):
    invite(gm_of(valley), Role.PLAYER)
    greta, path = signed_in("greta"), table_path(valley, "seats/2/remove/")
    assert "Remove pia?" in greta.get(path).text
    assert not changes()
    for _ in range(2):
        greta.post(path, {"revoke_links": "on"})
    assert changes() == [("pia", "removed", "greta")]
    assert not live_invitations(valley)


def test_a_seats_name_stays_text(valley):
    seat = services.add_seat(valley, None, Role.PLAYER, '"><i>Paul</i>')
    path, greta = invitation_path(invitations.link_to_seat(seat)), signed_in("greta")
    removal = table_path(valley, f"seats/{seat.number}/remove/")
    for page in (greta.get(table_path(valley)), greta.get(removal), signed_in("tom").get(path)):
        assert "&lt;i&gt;Paul" in page.text
        assert "<i>Paul" not in page.text


def test_a_removed_organiser_removes_nobody(valley):
    valley.seats.filter(name="pia").update(organiser=True)
    pia = seat_of(valley, "pia")
    services.remove(seat_of(valley, "greta"), pia.number)
    with pytest.raises(Refused, match="seat at this table has changed"):
        services.remove(pia, seat_of(valley, "sam").number)


def test_the_page_of_a_refused_form_can_refresh_itself(valley):
    assert "Who sits here" in signed_in("greta").get(table_path(valley, "invite/")).text
