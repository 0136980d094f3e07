from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from operations.play import invitations
from operations.play import seats as services
from operations.play.campaigns import start_campaign
from operations.play.invitations import invitation_path, invite, join, link_to_seat
from tests.support.cast import account, gm_of, signed_in
from tribes.models import Account, Campaign, Role

from .conftest import seat_of, seated
from .races import at_once


def link(campaign, role=Role.PLAYER):
    return invitation_path(invite(gm_of(campaign), role))


def test_a_newcomer_types_a_name_and_lands_on_the_board(client, valley, changes):
    response = client.post(link(valley), {"name": "nina"}, follow=True)
    assert response.redirect_chain == [(valley.get_absolute_url(), 302)]
    assert response.status_code == 200
    assert seated(valley)["nina"] == Role.PLAYER
    assert changes() == [("nina", "joined", "nina")]
    assert not Account.objects.get(guest_name="nina").is_superuser


def test_opening_a_link_seats_nobody_and_a_double_click_seats_once(valley, changes):
    path, tom = link(valley, Role.SPECTATOR), signed_in("tom")
    assert "Join as tom" in tom.get(path).text
    assert not changes()
    assert tom.post(path).url == tom.post(path).url == valley.get_absolute_url()
    assert changes() == [("tom", "joined", "tom")]
    assert seated(valley)["tom"] == Role.SPECTATOR


@pytest.mark.parametrize(
    ("name", "role"), [("greta", Role.SPECTATOR), ("greta", Role.PLAYER), ("pia", Role.PLAYER)]
)
def test_a_member_keeps_their_seat(valley, changes, name, role):
    path = link(valley, role)
    assert "already sit at this table" in signed_in(name).get(path).text
    signed_in(name).post(path)
    assert not changes()


def test_a_spectator_moves_up_on_a_players_link(valley):
    signed_in("sam").post(link(valley))
    assert seated(valley)["sam"] == Role.PLAYER


def test_a_dead_link_says_why_and_creates_no_account(client, valley):
    revoked, expired = (
        invite(gm_of(valley), Role.PLAYER),
        invite(gm_of(valley), Role.PLAYER, timedelta(hours=1)),
    )
    invitations.revoke(gm_of(valley), revoked.token)
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        for path, status, cause in [
            (invitation_path(revoked), 410, "was revoked"),
            (invitation_path(expired), 410, "has expired"),
            ("/join/cut-short/", 404, "the whole link"),
        ]:
            response = client.post(path, {"name": "nina"})
            assert response.status_code == status
            assert cause in response.text
            assert valley.name not in response.text
    assert not Account.objects.filter(guest_name="nina").exists()


def test_a_deleted_campaigns_links_lead_nowhere(client, valley):
    path = link(valley)
    Campaign.objects.update(deleted_at=timezone.now())
    assert client.get(path).status_code == 404


def test_a_former_gm_may_watch_but_not_play(valley):
    before_the_links = timezone.now()
    to_play, to_watch = link(valley), link(valley, Role.SPECTATOR)
    valley.seats.filter(role=Role.GM).update(left_at=before_the_links)
    greta = signed_in("greta")
    assert "cannot join as a player" in greta.post(to_play).text
    greta.post(to_watch)
    assert "cannot join as a player" in greta.post(to_play).text
    assert seated(valley)["greta"] == Role.SPECTATOR


def test_a_former_player_cannot_claim_the_gms_seat(valley):
    valley.seats.filter(role=Role.GM).update(account=None)
    services.leave(seat_of(valley, "pia"))
    path = invitation_path(link_to_seat(seat_of(valley, "greta")))
    assert "cannot join as its GM" in signed_in("pia").post(path).text
    assert "pia" not in seated(valley)


def test_a_removed_member_returns_only_on_a_new_link(valley):
    old = link(valley)
    services.remove(seat_of(valley, "greta"), seat_of(valley, "pia").number)
    assert "made before you left" in signed_in("pia").post(old).text
    assert "pia" not in seated(valley)
    signed_in("pia").post(link(valley))
    assert seated(valley)["pia"] == Role.PLAYER


def test_a_seats_link_hands_over_that_seat_once(db):
    campaign = start_campaign("Imported", None)
    seat = services.add_seat(campaign, None, Role.GM, "Old Greta")
    replaced, path = (invitation_path(link_to_seat(seat)) for _ in range(2))
    assert signed_in("tom").post(replaced).status_code == 410
    signed_in("nina").post(path)
    assert "no longer free" in signed_in("tom").post(path).text
    assert seated(campaign) == {"nina": Role.GM}
    assert campaign.seats.get() == seat


def test_a_full_table_takes_nobody(client, valley, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_SEATS", 3)
    assert "table is full" in client.post(link(valley), {"name": "nina"}).text
    assert len(seated(valley)) == 3


@pytest.mark.django_db(transaction=True)
def test_of_several_at_once_one_gets_the_seat_and_the_rest_no_account(valley):
    invitation = link_to_seat(services.add_seat(valley, None, Role.PLAYER, "Old Paul"))
    rivals = [Account(username=f"rival{n}") for n in range(4)]
    assert len(at_once(lambda rival: join(invitation, rival), rivals)) == 3
    assert Account.objects.filter(username__startswith="rival").count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_table_that_scans_the_code_at_once_is_all_seated(valley):
    invitation = invite(gm_of(valley), Role.PLAYER)
    assert not at_once(lambda guest: join(invitation, guest), [account(f"guest{n}") for n in range(4)])
    assert len(seated(valley)) == 7
