from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from operations.events.deadlines import PaceChanged
from operations.features.by_post.deadlines.services import pause, set_deadline, set_pace, start_the_clock
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.models import Phase
from operations.play.undoing import undo
from tests.support.cast import account, sweep_now
from tests.support.pages import soup_of, text_of
from tribes.errors import Refused


def at(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("time", "rolled", "deadline"),
    [
        ("20:00", "03-22 12:00", "03-24 19:00"),
        ("20:00", "03-25 12:00", "03-28 18:00"),  # The clocks go forward that night.
        ("20:00", "10-28 12:00", "10-31 19:00"),  # The clocks go back that night.
        ("20:00", "03-24 18:55", "03-28 18:00"),  # Five minutes are no time to plan.
        ("02:30", "03-25 12:00", "03-28 01:30"),  # The clocks skip 02:30, so it is 03:30.
        ("02:30", "10-28 12:00", "10-31 00:30"),  # 02:30 comes twice, and the first counts.
    ],
)
def test_a_deadline_follows_the_calendar_of_its_zone(table, time, rolled, deadline):
    set_pace(table.gm, PaceChanged(None, False, False, "26", time, "Europe/Berlin"))
    with time_machine.travel(at(rolled)):
        table.roll_unrest()
    assert table.round.deadline == at(deadline)


def test_the_calendar_is_set_on_the_page_and_an_older_tab_keeps_it(table):
    shown = soup_of(table.get("gm", "deadline")).select_one("[name=shown]")["value"]
    usual = {"shown": shown, "deadline_time": "20:00", "deadline_zone": "UTC"}
    table.post("gm", "set-pace", **usual | {"deadline_days": ["6", "2"], "deadline_zone": "Europe/Berlin"})
    table.post("gm", "set-pace", **usual | {"keeps_records_itself": "on"})
    assert (
        "every Wednesday and Sunday at 20:00 (Europe/Berlin). Unrest waits to be rolled. "
        "The report is published" in text_of(table.get("player", "chronicle"))
    )
    assert "not both" in text_of(table.post("gm", "set-pace", **usual, deadline_days="1", planning_hours=5))


@pytest.fixture
def paused(planning):
    with time_machine.travel(at("01-01 12:00"), tick=False):
        set_deadline(planning.gm, 1, at("01-03 15:00"))
        pause(planning.gm)
    return planning


def test_a_pause_keeps_the_time_that_was_left(paused):
    with time_machine.travel(at("02-01 08:00"), tick=False):
        sweep_now()
        paused.order("purge", "ape", "players")
        paused.ready()
        assert paused.round.phase == Phase.PLANNING
        assert "paused. Time left for planning: 2 days, 3 hours" in text_of(paused.get("player", "board"))
        paused.post("gm", "start-clock")
    assert paused.round.deadline == at("02-03 11:00")
    paused.work()
    assert paused.round.phase == Phase.MISSION


def test_in_a_pause_the_deadline_waits_and_an_undo_lifts_it(paused):
    with pytest.raises(Refused, match="Resume the campaign"):
        set_deadline(paused.gm, 1, None)
    undo(paused.gm, "phase", paused.campaign.step)
    assert "Time left" not in soup_of(paused.get("player", "board")).select_one("#status").text
    start_the_clock(paused.gm)
    assert paused.round.deadline is None


def test_a_pause_and_its_time_travel_in_an_archive(paused):
    with time_machine.travel(at("03-01 08:00"), tick=False):
        seat = import_and_sit(export(paused.id), account("otto"))
        start_the_clock(seat)
    assert seat.campaign.rounds.get().deadline == at("03-01 08:00") + timedelta(days=2, hours=3)


SUNDAYS = PaceChanged(None, False, False, "6", "20:00", "UTC")


@pytest.mark.parametrize(
    ("pace", "deadline"), [(SUNDAYS, "01-10 20:00"), (PaceChanged(24, False, False), "01-06 12:00")]
)
def test_a_pace_saved_in_a_pause_sets_the_deadline_when_play_resumes(planning, clock, pace, deadline):
    pause(planning.gm)
    set_pace(planning.gm, pace)
    clock.move_to(at("01-05 12:00"))
    start_the_clock(planning.gm)
    assert planning.round.deadline == at(deadline)


def test_a_lifted_deadline_stays_lifted_through_a_pause(planning):
    set_pace(planning.gm, PaceChanged(24, False, False))
    set_deadline(planning.gm, 1, None)
    pause(planning.gm)
    set_pace(planning.gm, PaceChanged(24, True, False))
    start_the_clock(planning.gm)
    assert planning.round.deadline is None


@pytest.mark.parametrize(
    ("held", "resumed", "deadline"),
    [
        ("01-05 12:00", "01-07 09:00", "01-10 20:00"),
        ("01-10 18:00", "01-10 18:05", "01-10 20:00"),
        ("01-05 12:00", "01-10 19:55", "01-17 20:00"),
        ("01-05 12:00", "01-20 09:00", "01-24 20:00"),
    ],
)
def test_a_sunday_deadline_is_on_a_sunday_after_a_pause(planning, clock, held, resumed, deadline):
    clock.move_to(at("01-04 12:00"))
    set_pace(planning.gm, SUNDAYS)
    clock.move_to(at(held))
    pause(planning.gm)
    assert "Time left" not in soup_of(planning.get("player", "board")).select_one("#status").text
    clock.move_to(at(resumed))
    start_the_clock(planning.gm)
    assert planning.round.deadline == at(deadline)


@pytest.mark.parametrize(
    ("now", "shown"),
    [
        ("01-11 12:00", "Sun 20:00"),
        ("01-10 21:00", "Sun 17 Jan, 20:00"),
        ("01-07 12:00", "Sun 17 Jan, 20:00"),
    ],
)
def test_a_deadline_a_week_or_more_away_is_shown_with_its_date(planning, clock, now, shown):
    clock.move_to(at(now))
    set_deadline(planning.gm, 1, at("01-17 20:00"))
    assert f"Until {shown}." in text_of(planning.get("player", "board"))


def test_a_player_who_rolls_unrest_in_a_pause_is_told_why_not(table):
    pause(table.gm)
    with pytest.raises(Refused, match="Unrest can be rolled once play goes on"):
        table.roll_unrest()
    assert ["Roll unrest" in text_of(table.get(role, "board")) for role in ("player", "gm")] == [False, True]
    start_the_clock(table.gm)
    table.roll_unrest()
    assert table.round.phase == Phase.PLANNING
