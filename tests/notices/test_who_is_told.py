from datetime import timedelta

import pytest
from django.db import transaction

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.editions import with_full_capacity
from operations.features.by_post.deadlines.services import set_deadline, start_the_clock
from operations.features.by_post.notices.services import set_webhook
from operations.features.safekeeping.restoring.services import after_restore
from operations.models import Notice, Reminder
from operations.play.campaigns import end_campaign
from operations.play.undoing import undo
from tests.deadlines.conftest import START, pace
from tests.secrecy.subjects.rounds import gm_secrets, player_secrets
from tests.support.cast import Table
from tribes.models import Account, Campaign, RealDice

from .conftest import deliver

HOUR = timedelta(hours=1)
OPEN, REMINDER = "Planning is open for round 1", "Round 1 is waiting for plans"
AWAITED, REPORT = "Round 1 is waiting for the GM", "The report of round 1 is out"
SIDES, EVERYONE = ("greta", "pia", "paul"), ("greta", "pia", "paul", "sam")


def test_each_step_of_a_round_is_told_once_to_those_it_concerns(table, news, mailoutbox):
    table.roll_unrest()
    assert news() == {name: [OPEN] for name in SIDES}
    table.order("sabotage", "rabbit", "players")
    table.ready(table.pia, table.paul)
    assert news() == {"greta": [AWAITED]}
    assert news() == {}
    table.ready(table.gm)
    assert news() == {"greta": [AWAITED]}
    assert "mission" in mailoutbox[0].body
    table.mission()
    assert news() == {}
    table.keep_records()
    assert news() == {name: [REPORT] for name in EVERYONE}
    assert "Sabotage in the Rabbit habitat succeeds" in mailoutbox[0].body
    assert f"https://valley.example.org{table.url('round', 1)}" in mailoutbox[0].body


@pytest.mark.parametrize(("hours", "after"), [(168, 144), (8, 6), (None, 72)])
def test_one_reminder_goes_to_those_not_ready(table, news, clock, hours, after):
    pace(table, hours, unrest=True)
    table.ready(table.pia)
    news()
    clock.shift(after * HOUR - timedelta(seconds=1))
    assert news() == {}
    clock.shift(1)
    assert news() == {"greta": [REMINDER], "paul": [REMINDER]}
    set_deadline(table.gm, 1, START + 200 * HOUR)
    clock.move_to(START + 199 * HOUR)
    assert news() == {}


def test_the_reminder_moves_with_the_deadline(table, news, clock):
    pace(table, 168, unrest=True)
    news()
    set_deadline(table.gm, 1, START + 4 * HOUR)
    clock.shift(3 * HOUR)
    assert news() == {name: [REMINDER] for name in SIDES}


def test_a_campaign_that_arrives_in_its_planning_phase_is_reminded_too(planning, news, clock):
    Reminder.objects.all().delete()
    news()
    clock.shift(72 * HOUR)
    assert news()["pia"] == [REMINDER]


def test_after_downtime_only_what_still_holds_is_sent_and_in_order(table, news, clock):
    pace(table, 24, True, True)
    clock.shift(30 * HOUR)
    assert news() == {}
    table.work()
    assert news()["pia"] == [REPORT, "Planning is open for round 2"]


def test_the_gm_is_called_for_real_dice(planning, news):
    Campaign.objects.update(real_dice=RealDice.ALL)
    planning.ready()
    assert news() == {"greta": [AWAITED]}


def test_everyone_is_told_of_an_undo_and_an_undone_report_stays_unsent(table, news, mailoutbox):
    table.play_round()
    undo(table.gm, "phase", table.campaign.step)
    assert news() == {name: ["Play was taken back"] for name in EVERYONE}
    assert "Undone: the report of round 1." in mailoutbox[0].body


def test_a_restore_tells_everyone_where_play_stands_and_repeats_no_old_notice(table, news, mailoutbox, clock):
    pace(table, hours=24)
    table.play_round()
    table.roll_unrest()
    clock.shift(48 * HOUR)
    after_restore()
    assert news() == {name: ["Restored from a backup"] for name in EVERYONE}
    for line in ("Play goes on in round 2.", "Look over your plan", "The clock is held"):
        assert line in mailoutbox[0].body


def test_a_restore_of_an_ended_campaign_tells_nobody(table, news):
    end_campaign(table.gm)
    after_restore()
    assert news() == {}


def test_mail_stops_at_once_for_whoever_turns_it_off_or_leaves(table, news):
    table.roll_unrest()
    Account.objects.filter(username="pia").update(wants_mail=False)
    table.campaign.seats.filter(name="paul").update(left_at=START)
    assert news() == {"greta": [OPEN]}


def test_an_ended_campaign_reminds_nobody(table, news, clock):
    table.roll_unrest()
    end_campaign(table.gm)
    clock.shift(72 * HOUR)
    assert news() == {}


def test_nothing_is_written_without_mail_or_for_a_sandbox(mailed, settings):
    Table(sandbox=True).play_round()
    settings.MAIL_CONFIGURED = False
    Table().play_round()
    assert not Notice.objects.exists()


def test_a_phase_that_rolls_back_leaves_no_notice(table, mailed):
    with transaction.atomic():
        table.roll_unrest()
        assert Notice.objects.count() == 3
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


@pytest.mark.parametrize(("restored", "count"), [(False, 33), (True, 42)])
def test_no_secret_of_either_side_changes_any_notice(
    channel, mailed, mailoutbox, push_service, clock, restored, count
):
    phones = [push_service.phone_of(name) for name in ("greta", "pia", "paul", "sam")]

    def everything_sent(twin, verdict="success"):
        clock.move_to(START)
        mailoutbox.clear()
        channel.posts.clear()
        table = Table(ruleset=with_full_capacity(DEFAULT_RULESET, {"a": 100, "b": 137}[twin]))
        set_webhook(table.gm, channel.address, "en")
        pace(table, 8, unrest=True)
        gm_secrets(table, twin)
        player_secrets(table, twin)
        deliver()
        if restored:
            with table.seeds():
                after_restore([table.id])
            deliver()
            start_the_clock(table.gm)
        clock.shift(7 * HOUR)
        deliver()
        table.round.operations.all().delete()
        table.order("sabotage", "rabbit", "players")
        for step in (table.call_time, lambda: table.mission(verdict), table.keep_records):
            step()
            deliver()
        end_campaign(table.gm)
        texts = [f"{mail.to} {mail.subject} {mail.body}" for mail in mailoutbox] + channel.texts
        texts += [f"{place} {shown}" for place, phone in enumerate(phones) for shown in phone.take()]
        return sorted(text.replace(f"campaigns/{table.id}/", "") for text in texts)

    sent = everything_sent("a")
    assert len(sent) == count
    assert sent == everything_sent("b")
    assert sent != everything_sent("a", "failure")
