from datetime import UTC, datetime

import pytest
import time_machine
from django.db import transaction
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Ending, Ruleset
from insurgency.rules.ruleset import Clause
from operations.api.campaigns import campaign_of
from operations.bot import playing
from operations.events.campaigns import CampaignEnded
from operations.events.corrections import TribeCorrected
from operations.events.endings import EndingReached
from operations.features.by_post.notices.wording import compose
from operations.features.checking.fairness.differences import Difference
from operations.features.checking.fairness.verification import verify
from operations.features.exports.opening import opening_post
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import importing
from operations.models import Notice, Phase
from operations.play.campaigns import resume_campaign
from operations.play.corrections import correct_capacity
from operations.play.undoing import undo
from operations.state.reusing import forget_everything
from operations.state.scene import Scene
from tests.bot.asking import asker_for
from tests.corrections.support import correct
from tests.secrecy.test_twins import look
from tests.support.cast import Table
from tests.support.pages import soup_of, text_of
from tribes.models import Autopilot, Campaign
from tribes.viewers import Viewer

pytestmark = pytest.mark.django_db

TIME, UPRISING = Ending("time", 1), Ending("uprising", 1)
TOO_LATE = "Time has run out"


def table_with(*public, secret=()):
    rules, watchers = DEFAULT_RULESET.rules, DEFAULT_RULESET.watchers
    return Table(ruleset=Ruleset(replace(rules, endings=public), replace(watchers, endings=secret)))


def stir(table, insurgency):
    table.record(
        TribeCorrected("A riot", "dog", "insurgency", table.position.tribes["dog"].insurgency, insurgency)
    )


def on_screen(table, role, selector="#notices"):
    return " ".join(
        " ".join(each.text.split()) for each in soup_of(table.get(role, "board")).select(selector)
    )


def by_api(table, seat):
    return campaign_of(Scene(Viewer.seated(table.campaign.seats.get(pk=seat.pk))))


def test_everyone_sees_how_near_a_public_ending_is_and_the_gm_alone_a_secret_one():
    table = table_with(Ending("time", 9), Ending("uprising", 3), secret=(Ending("population", 777),))
    stir(table, 90)
    table.play_round()
    assert on_screen(table, "spectator", "#gauges .gauge") == "In revolt 1 of 3 Rounds left 8"
    assert on_screen(table, "gm", ".secret .gauge") == "Population 1340 (min. 777)"
    assert [(e.key, e.now) for e in by_api(table, table.pia).endings] == [("uprising", 1), ("time", 1)]
    assert [e.key for e in by_api(table, table.gm).endings if e.secret] == ["population"]


def test_the_gm_is_offered_an_ending_and_then_every_seat_learns_who_won_and_how():
    table = table_with(TIME)
    table.play_round()
    assert TOO_LATE in on_screen(table, "player") and "End the campaign" not in on_screen(table, "player")
    assert "End the campaign" in on_screen(table, "gm") and not table.campaign.ended
    table.post("gm", "end", finish="time")
    for role in ("gm", "player", "spectator"):
        assert "The Watchers have won" in (end := on_screen(table, role, "#the-end")) and TOO_LATE in end
    assert by_api(table, table.sam).result.finish == "time"


def test_the_report_the_chronicle_and_the_notice_tell_of_a_public_ending():
    table = table_with(TIME)
    table.play_round()
    kept = table.campaign.events.get(kind="records-kept")
    assert TOO_LATE in " ".join(
        compose(Notice(campaign=table.campaign, kind="report", sequence=kept.sequence)).lines
    )
    for page in (("round", 1), ("chronicle",), ("table-screen",), ("copy-round", 1)):
        assert TOO_LATE in text_of(table.get("player", *page)), page


def test_a_declined_ending_returns_only_when_it_is_reached_anew():
    table = table_with(UPRISING)
    stir(table, 90)
    table.play_round()
    table.post("gm", "play-on", finish="uprising")
    table.play_round()
    assert not by_api(table, table.gm).reached and "End the campaign by this" in text_of(
        table.get("gm", "manage")
    )
    stir(table, 0)
    table.record(
        TribeCorrected("Calm", "rabbit", "insurgency", table.position.tribes["rabbit"].insurgency, 0)
    )
    table.play_round()
    stir(table, 90)
    table.play_round()
    assert "You have won" in on_screen(table, "player") and verify(table.id)


def test_a_declined_ending_hides_no_other_and_does_not_count_at_the_end():
    table = table_with(Ending("time", 2), UPRISING)
    stir(table, 90)
    table.play_round()
    table.post("gm", "play-on", finish="uprising")
    table.play_round()
    assert [each.finish for each in by_api(table, table.pia).reached] == ["time"]
    table.post("gm", "play-on", finish="time")
    table.post("gm", "end")
    assert "won" not in on_screen(table, "player", "#the-end")


def test_a_break_in_the_last_round_is_a_win_and_can_be_declined_too():
    table = table_with(TIME)
    correct(table, correct_capacity, 0)
    table.play_round()
    assert [each.finish for each in by_api(table, table.gm).reached] == ["broken"]
    table.post("gm", "play-on", finish="broken")
    assert "won" not in on_screen(table, "player")


def test_an_ending_that_was_taken_is_not_offered_again_when_play_resumes():
    table = table_with(TIME)
    table.play_round()
    table.post("gm", "end")
    assert table.happenings(CampaignEnded) == [CampaignEnded(TIME)]
    resume_campaign(table.gm)
    assert not by_api(table, table.gm).reached


def test_an_undo_takes_an_ending_back_and_an_archive_keeps_it():
    table = table_with(TIME)
    table.play_round()
    undo(table.gm, "phase", table.campaign.step)
    assert TOO_LATE not in on_screen(table, "gm")
    table.keep_records()
    with importing(export(table.id)) as copy:
        reached = campaign_of(Scene(Viewer.seated(copy.seats.first()))).reached
    assert [each.finish for each in reached] == ["time"]


def test_verify_finds_an_ending_that_was_not_reached():
    table = table_with(TIME)
    table.play_round()
    table.campaign.events.filter(kind=EndingReached.kind).update(
        data='{"secret":false,"ending":{"key":"uprising","limit":1}}'
    )
    with pytest.raises(Difference, match="ending-reached"):
        verify(table.id)


def test_a_gm_on_autopilot_is_still_asked_and_the_next_round_waits_for_the_answer():
    table = table_with(TIME)
    table.roll_unrest()
    Campaign.objects.update(watchers_autopilot=Autopilot.ALWAYS, rolls_unrest_itself=True)
    table.play_round()
    assert (table.campaign.ended, table.round.phase) == (False, Phase.INSURGENCY)
    table.post("gm", "play-on", finish="time")
    table.work()
    assert table.round.phase == Phase.PLANNING


def test_a_secret_ending_is_told_only_if_the_gm_ends_by_it():
    table = table_with(secret=(TIME,))
    table.play_round()
    assert TOO_LATE in on_screen(table, "gm", "#notices .secret")
    table.post("gm", "end")
    assert TOO_LATE not in on_screen(table, "player", "#the-end")
    resume_campaign(table.gm)
    table.post("gm", "end", finish="time")
    assert TOO_LATE in on_screen(table, "player", "#the-end") and verify(table.id)


def test_a_secret_ending_that_is_reached_and_declined_changes_nothing_for_the_players():
    def seen(secret):
        forget_everything()
        pages = ["board", "pulse", "chronicle", "round", "rules", "table-screen", "download-archive"]
        with transaction.atomic(), time_machine.travel(datetime(2030, 5, 1, tzinfo=UTC), tick=False):
            table = table_with(Ending("time", 2), secret=secret)
            table.roll_unrest()
            Campaign.objects.update(rolls_unrest_itself=True)
            stir(table, 90)
            table.play_round()
            table.post("gm", "play-on", finish="uprising")
            table.post("gm", "play-on", finish="own-defeat")
            table.play_round()
            found = {key: got for key, got in look(table, "gm", ["player"], pages).items() if key[0] != "gm"}
            assert len(table.happenings(EndingReached)) == 1 + len(secret)
            transaction.set_rollback(True)
        return found

    own = Ending("own-defeat", title="Winter", condition=(Clause("capacity", "at-least", 1),))
    assert seen(()) == seen((UPRISING, own))


@pytest.mark.parametrize("secret", [False, True])
def test_a_correction_withdraws_the_ending_that_it_undoes_until_it_is_reached_anew(secret):
    table = table_with(secret=(UPRISING,)) if secret else table_with(UPRISING)
    stir(table, 90)
    table.play_round()
    correct(table, correct_capacity, 50)
    assert len(by_api(table, table.gm).reached) == 1
    stir(table, 50)
    assert by_api(table, table.gm).reached == []
    assert "in revolt at once!" not in text_of(table.get("player", "round", 1))
    assert ("is not reached" in text_of(table.get("player", "chronicle"))) != secret
    stir(table, 90)
    table.play_round()
    assert len(by_api(table, table.gm).reached) == 1 and verify(table.id)


def test_the_bot_and_the_opening_post_say_how_near_the_public_endings_are():
    table = table_with(Ending("time", 9), Ending("population", 500), secret=(Ending("uprising", 7),))
    table.roll_unrest()
    post = opening_post(Scene(Viewer.seated(table.gm)))
    for told in (str(post.lists), playing.status(asker_for(table.gm)).text):
        assert "to the end of round 9. Rounds left: 9" in told.replace("\\", "") and "7 tribes" not in told
