"""After an import or a restore nothing moves by itself until a person starts the clock."""

from datetime import timedelta

import pytest

from operations.events.phases import PlansSealed
from operations.features.advisors.autopilot.services import hand_over
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.document import Sight
from operations.features.safekeeping.restoring.services import after_restore
from operations.models import Phase
from operations.play.requests import ask_for_phase, run_request
from tests.archive.saga import exported, imported, seated
from tests.support.pages import text_of
from tribes.models import Autopilot, Role

from .conftest import START, pace, stands, sweep

DAY = timedelta(days=1)


def import_of(table, sight=Sight.WHOLE):
    return seated(imported(exported(table.id, sight)))


def restore_of(table):
    after_restore()
    return table


@pytest.fixture(params=[import_of, restore_of])
def brought_back(request):
    return request.param


def start(table, role="gm"):
    table.post(role, "start-clock")
    sweep(table)


def test_a_passed_deadline_seals_nothing_and_starts_afresh_with_the_clock(table, brought_back, clock):
    pace(table, 24, True, True)
    clock.shift(2 * DAY)
    held = brought_back(table)
    clock.shift(2 * DAY)
    sweep(held)
    held.order("purge", "rat", "badger-1")
    assert stands(held) == (1, "planning")
    start(held)
    assert (stands(held), held.round.deadline) == ((1, "planning"), START + 5 * DAY)
    clock.shift(DAY)
    sweep(held)
    assert stands(held) == (2, "planning") and verify(held.id)


def test_a_waiting_phase_runs_only_once_the_clock_is_started(table, brought_back):
    ask_for_phase(table.pia, Phase.INSURGENCY, table.campaign.step)
    held = brought_back(table)
    run_request(held.campaign.phase_requests.get().pk)
    assert stands(held) == (1, "insurgency")
    start(held)
    assert stands(held) == (1, "planning")


def test_automation_waits_for_the_clock(planning, brought_back):
    pace(planning, records=True)
    planning.order("sabotage", "rabbit", "players")
    planning.call_time()
    held = brought_back(planning)
    held.mission()
    sweep(held)
    assert stands(held) == (1, "records")
    start(held)
    assert stands(held) == (2, "insurgency")


def test_the_autopilot_waits_for_the_clock_and_then_plans_before_the_seal(planning):
    hand_over(planning.pia, Role.PLAYER, Autopilot.ALWAYS)
    planning.work()
    held = import_of(planning, Sight.GM)
    held.ready(held.gm)
    assert stands(held) == (1, "planning") and not held.round.operations.exists()
    start(held)
    assert held.happenings(PlansSealed)[0].orders


def test_nobody_is_reminded_while_the_clock_is_held(table, brought_back, clock):
    pace(table, 24, True)
    held = brought_back(table)
    sweep(held)
    clock.shift(timedelta(hours=23))
    sweep(held)
    assert not held.campaign.rounds.filter(reminder__isnull=False, reminder__due_at=None).exists()
    start(held)
    clock.shift(timedelta(minutes=50))
    sweep(held)
    assert held.round.reminder.due_at is None


def test_everyone_is_told_and_only_whoever_runs_the_table_starts_it(table, brought_back):
    pace(table, 24, True)
    held = brought_back(table)
    start(held, "player")
    for role in ("gm", "player", "spectator"):
        page = text_of(held.get(role, "board"))
        assert "The clock is held" in page and ("Start the clock" in page) == (role == "gm")
    for _ in range(2):
        start(held)
    assert "The clock is held" not in text_of(held.get("player", "board"))
    assert held.campaign.events.filter(kind="clock-started").count() == 1


def test_a_gm_who_calls_time_starts_the_clock_too(table, brought_back):
    pace(table, 24, True)
    held = brought_back(table)
    held.call_time()
    assert stands(held) == (1, "records") and not held.campaign.clock_held


def test_a_campaign_with_no_clock_is_not_held(planning, brought_back):
    assert not brought_back(planning).campaign.clock_held
