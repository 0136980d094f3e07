"""Held polls, through the real server and the real views."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from http.client import HTTPConnection

import pytest
import time_machine
from django.utils import timezone

from operations.models import Phase
from operations.play.requests import ask_for_phase
from operations.play.seats import remove
from operations.reading.watches import PHASE_PATIENCE, changed, watch_of
from tests.secrecy.roles import PUBLIC_TOKEN
from tests.support.pages import soup_of
from tribes.models import Campaign, Role
from tribes.viewers import Viewer

QUIET_SECONDS = 0.4


@pytest.fixture(params=["first poll", "after news"])
def held(request, website):
    """`held(client, path)` opens that page, and gives the future answer to its poll."""

    def ask(path, cookie, seconds):
        connection = HTTPConnection("localhost", website.port, timeout=60)
        connection.request("GET", path, headers={"Cookie": cookie, "Prefer": f"wait={seconds}"})
        response = connection.getresponse()
        return response.status, response.read()

    def hold(client, path, seconds=25):
        poll = "{data-poll}?seen={data-seen}".format_map(soup_of(client.get(path)).select_one("#pulse").attrs)
        cookie = client.cookies.output([], "", ";").strip()
        if request.param == "after news":
            assert ask(f"{poll}0", cookie, seconds)[0] == 200
        answer = pool.submit(ask, poll, cookie, seconds)
        assert not wait([answer], QUIET_SECONDS).done
        return answer

    with ThreadPoolExecutor(8) as pool:
        yield hold
        website.stop()


@pytest.mark.parametrize(("side", "other"), [("player", "gm"), ("gm", "player")])
def test_a_secret_change_wakes_its_own_side_alone(held, planning, side, other):
    own, *others = (
        held(planning.clients[role], planning.url("board")) for role in (side, other, "spectator")
    )
    planning.watch("patrol", "ape") if side == "gm" else planning.order("purge", "ape", "reptile-1")
    status, body = own.result(20)
    assert (status, list(json.loads(body))) == (200, ["revision"])
    assert not wait(others, QUIET_SECONDS).done


def test_a_poll_with_no_news_ends_by_itself(held, planning):
    assert held(planning.clients["player"], planning.url("board"), 1).result(20) == (204, b"")


def test_a_removed_player_is_turned_away(held, planning):
    answer = held(planning.clients["player"], planning.url("board"))
    remove(planning.gm, planning.pia.number)
    assert answer.result(20)[0] == 404


def test_a_revoked_public_link_is_turned_away(held, planning, client):
    Campaign.objects.update(public_token=PUBLIC_TOKEN)
    answer = held(client, f"/campaigns/public-{PUBLIC_TOKEN}/")
    Campaign.objects.update(public_token="")
    assert answer.result(20)[0] == 404


def test_whoever_has_signed_out_learns_not_even_the_moment_of_a_change(held, planning):
    answer = held(planning.clients["player"], planning.url("board"), 3)
    planning.clients["player"].logout()
    planning.order("purge", "ape", "reptile-1")
    assert not wait([answer], QUIET_SECONDS).done
    assert answer.result(20) == (302, b"")


def test_a_phase_that_was_asked_for_is_news_only_if_it_takes_a_while(planning):
    watches = [watch_of(Viewer.unseated(planning.campaign, Role.PLAYER))]
    with time_machine.travel(timezone.now(), tick=False) as clock:
        ask_for_phase(planning.gm, Phase.PLANNING, planning.campaign.step)
        assert changed(watches) == []
        clock.shift(2 * PHASE_PATIENCE)
        assert changed(watches) == watches
