"""The old server's side of a move, and the links. test_moving_in_the_browser.py has the whole journey."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from insurgency.host.stored import stored
from operations import tasks
from operations.bot.answering import _in_django
from operations.bot.asking import Asker
from operations.features.safekeeping import moving
from operations.features.safekeeping.restoring.access import Access, present_access
from operations.features.safekeeping.restoring.services import _move_to_complete
from operations.play.keys import make_token
from tests.support.cast import account, signed_in
from tribes.accounts import guests, proofs
from tribes.models import Account, Departure

from .conftest import signed_in as is_signed_in

NEW = "https://game.example.org"


@pytest.fixture
def host(db):
    return signed_in(Account.objects.create_superuser("hanna"))


def move(host, address=NEW):
    return host.post(reverse("host-move"), {"new_address": address})


@pytest.mark.parametrize("typed", [" Game.Example.org ", f"{NEW}/", f"{NEW}/accounts/first/abc123/"])
def test_only_the_origin_of_the_typed_address_is_kept(host, typed):
    move(host, typed)
    assert stored().moved_to == NEW


@pytest.mark.parametrize(
    "typed",
    ["", "my server", "javascript:alert(1)", "ftp://example.org", "gm@example.org", "http://127.0.0.1:8000"],
)
def test_an_address_that_cannot_be_the_new_one_stops_nothing(host, typed):
    assert move(host, typed).status_code == 422
    assert not stored().moved_to


def test_the_old_address_takes_no_order_and_seals_no_plan_until_the_move_is_taken_back(planning, host):
    table, token = planning, make_token(planning.pia)
    table.campaign.rounds.update(deadline=timezone.now() - timedelta(seconds=1))
    move(host)
    refused = table.post("player", "leave-table")
    assert refused.status_code == 410
    assert NEW in refused.text
    answer = Client().get("/api/v1/seat", headers={"Authorization": f"Bearer {token}"})
    assert (answer.status_code, answer.json()["code"], answer.json()["address"]) == (410, "moved", NEW)
    assert table.get("player", "pulse").status_code == 404
    tasks.sweep()
    assert not table.campaign.phase_requests.filter(done_at=None).exists()
    assert Client().get("/accounts/login/").status_code == 200

    host.post(reverse("host-move"), {"take_back": ""})
    assert table.get("player", "board").status_code == 200
    tasks.sweep()
    assert table.campaign.phase_requests.filter(done_at=None).exists()


def test_the_bot_says_where_the_game_went(db, monkeypatch):
    monkeypatch.setattr("operations.bot.answering.close_old_connections", lambda: None)
    moving.depart(NEW)
    assert NEW in _in_django(lambda asker: "carried out", str, Asker("1", "Pia", "en", (), True))


def test_a_visitor_is_sent_to_the_same_path_at_the_new_address(host, client):
    move(host)
    assert f'href="{NEW}/join/abc/"' in client.get("/join/abc/").text


def test_a_personal_link_outlasts_two_moves_and_ends_when_it_is_replaced(db, settings):
    (guest := guests.new_guest("Gus")).save()
    links = []
    for key in ("the second server's key", "the third server's key"):
        links.append(guests.personal_path(guest).split("/")[-2])
        proofs.carry_all()
        settings.SECRET_KEY = key
    assert [guests.guest_behind(link) for link in links] == [guest, guest]
    guests.replace_link(guest)
    assert [guests.guest_behind(link) for link in links] == [None, None]


def test_the_way_in_from_the_old_address_works_once_and_only_after_a_move(host, settings):
    path, first, second = proofs.arrival_path(account("pia")), Client(), Client()
    first.post(path)
    assert not is_signed_in(first)
    proofs.carry_all()
    settings.SECRET_KEY = "the new server's key"
    first.get(path)
    assert not is_signed_in(first)
    assert first.post(f"{path}?next=//evil.example").url == "/"
    second.post(path)
    assert (is_signed_in(first), is_signed_in(second)) == (True, False)


def test_a_backup_completes_a_move_only_where_the_game_is_new_or_comes_back(host):
    def completes(access):
        return _move_to_complete(access) is not None

    unmoved = present_access()
    assert not completes(Access())
    moving.depart(NEW)
    left_earlier = present_access()
    assert [completes(each) for each in (Access(), unmoved, left_earlier)] == [True, False, False]
    Departure.objects.update(at=timezone.now() + timedelta(days=1))
    assert completes(left_earlier)
