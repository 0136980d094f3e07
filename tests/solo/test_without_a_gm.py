"""What holds at any table that has an organiser and no GM."""

import re

import pytest

from operations.events.phases import OperationReported, WatchersSealed
from operations.features.advisors.solo.services import choose_missions
from operations.features.checking.fairness.verification import verify
from operations.models import Phase
from operations.play.seats import add_seat, leave
from operations.play.undoing import undo
from tests.secrecy.routes import ROUTES, address, in_campaign
from tests.support.cast import account, signed_in
from tests.support.pages import text_of
from tribes.models import Role

from .support import play, solo_table


@pytest.fixture
def solo(db):
    table = solo_table()
    choose_missions(table.pia, played_out=True)
    return table


def enter(solo, verdict):
    solo.post("player", "enter-outcome", step=solo.campaign.step, verdict=verdict)
    solo.work()


@pytest.mark.parametrize("verdict", ["success", "failure", "roll"])
def test_a_lone_player_enters_the_mission_and_the_records_keep_themselves(solo, verdict):
    play(solo)
    enter(solo, verdict)
    (reported,) = solo.happenings(OperationReported)
    assert verdict == "roll" or reported.report.success is (verdict == "success")
    assert solo.round.number == 2 and solo.happenings(WatchersSealed)[0].orders and verify(solo.id)


def test_where_there_is_a_gm_the_players_do_not_enter_the_outcome(planning):
    planning.order("sabotage", "rabbit", "players")
    planning.call_time()
    planning.post("player", "enter-outcome", step=planning.campaign.step, verdict="success")
    assert planning.round.phase == Phase.MISSION


def test_no_page_tells_the_organiser_the_capacity(solo):
    play(solo)
    enter(solo, "success")
    play(solo)
    seen = {}
    for name, route in ROUTES.items():
        if route.method == "get" and in_campaign(name) and not callable(route.args):
            response = solo.clients["player"].get(address(solo, name, "player"))
            seen[name] = response.status_code, response.getvalue().decode("latin-1")
    capacity = solo.capacity
    assert not [name for name, (_, body) in seen.items() if re.search(rf"\b({capacity}|7331)\b", body)]
    statuses = {name: status for name, (status, _) in seen.items()}
    assert (statuses["deadline"], statuses["undo-phase"], statuses["table"]) == (200, 200, 200)
    assert (statuses["execution-dice"], statuses["correct-capacity"], statuses["reveal"]) == (403, 403, 403)


def test_the_organiser_cannot_stop_the_records_keeping_themselves(solo):
    solo.post("player", "set-pace", planning_hours=48)
    assert (solo.campaign.planning_hours, solo.campaign.keeps_records_itself) == (48, True)


def test_after_an_undo_the_organiser_has_a_button_to_go_on(solo):
    play(solo)
    enter(solo, "success")
    for _phase in ("unrest", "records"):
        undo(solo.pia, "phase", solo.campaign.step)
    assert "Publish the report" in text_of(solo.get("player", "board"))
    solo.post("player", "run-phase", "records", solo.campaign.step)
    solo.work()
    assert solo.round.number == 2


def test_an_organiser_can_leave_once_there_is_another(solo):
    paul = add_seat(solo.campaign, account("paul"), Role.PLAYER)
    solo.post("player", "make-organiser", paul.number)
    leave(solo.pia)
    assert signed_in("paul").get(solo.url("deadline")).status_code == 200


def test_the_end_reveals_what_the_watchers_did(solo):
    play(solo)
    enter(solo, "success")
    solo.post("player", "end")
    solo.post("player", "reveal-all", sure="on")
    assert "7331" in text_of(solo.get("player", "round", 1))


def test_an_organiser_with_company_is_not_sent_to_the_gms_sheet(solo):
    add_seat(solo.campaign, account("paul"), Role.PLAYER)
    page = solo.get("player", "board").text
    assert solo.url("corrections") in page and solo.url("gm-sheet") not in page
