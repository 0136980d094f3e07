"""Every service, called directly, by every role, in every phase."""

from contextlib import suppress
from datetime import timedelta
from io import BytesIO
from unittest.mock import patch

import pytest
from django.db import transaction
from django.utils import timezone
from PIL import Image

from insurgency.strategy.simulation import Styles
from operations.events.deadlines import PaceChanged
from operations.features.advisors import demo
from operations.features.advisors.autopilot import services as autopilot
from operations.features.advisors.autopilot import starting
from operations.features.advisors.forecast import services as forecast
from operations.features.advisors.solo import services as solo
from operations.features.advisors.solo.happenings import SoloStarted
from operations.features.by_post.deadlines import services as deadlines
from operations.features.by_post.notices import services as notices
from operations.features.by_post.talk import services as talk
from operations.features.missions import services as missions
from operations.features.missions.rolling import roll_dice
from operations.features.safekeeping import deleting
from operations.features.secrets.keyevents import services as keyevents
from operations.features.secrets.keyevents.happenings import KeyEventCameTrue
from operations.features.secrets.keyevents.starters import starters
from operations.features.secrets.reveals import services as reveals
from operations.features.setting_up.houserules import pictures
from operations.features.setting_up.houserules import services as houserules
from operations.features.story.chronicle import services as chronicle
from operations.features.story.tale import services as tale
from operations.features.story.tale.happenings import Wording
from operations.models import Phase, WatcherForce
from operations.models.orders import WrittenOrder
from operations.play import (
    admitting,
    campaigns,
    executing,
    handover,
    invitations,
    keys,
    leading,
    planning,
    real_dice,
    requests,
    returning,
    revising,
    seats,
    spoken,
    standing,
    telling,
    undoing,
    voting,
)
from operations.reading import throws
from operations.state import policy
from operations.state.game import Game
from operations.state.scene import Scene
from tests.support.cast import Table, account
from tribes.errors import Refused
from tribes.models import Autopilot, Campaign, RealDice, Role
from tribes.viewers import Viewer

GM, PLAYER, SPECTATOR, ORGANISER = "gm", "player", "spectator", "organiser"
PLAYERS, MANAGERS = {PLAYER, ORGANISER}, {GM, ORGANISER}
SIDES = {GM, *PLAYERS}
MEMBERS = {*SIDES, SPECTATOR}
# The moments are in the order of a round. "overdue" is planning, past its deadline.
MOMENTS = ("insurgency", "planning", "overdue", "execution", "mission", "records", "ended")
ALWAYS, RUNNING, NEVER = set(MOMENTS), set(MOMENTS) - {"ended"}, set()
# A service that the policy has let in may still find that the room, the side or the seat is someone else's.
SOMEONE_ELSES = {"other-seat", "other-side", "no-teammate"}
LET_IN, KEPT_OUT, UNGUARDED = "let in", "kept out", "unguarded"
STEP = object()


def capacity(seat):
    return {"capacity": WatcherForce.objects.get(campaign=seat.campaign_id).capacity}


def number_from_the_bot(seat):
    with suppress(Refused):
        return keys.redeem_code(keys.make_code(seat), "7", "Someone")
    return "0"


def typed_faces(seat):
    Campaign.objects.filter(pk=seat.campaign_id).update(real_dice=RealDice.ALL)
    scene = Scene(Viewer.unseated(Campaign.objects.get(pk=seat.campaign_id), Role.GM))
    if scene.phase != Phase.MISSION:
        return {}
    return throws.walk(throws.mission_throws(scene, "success"), lambda throw: (3,) * throw.count)[1]


def step_after_a_phase(seat):
    """At the start of a campaign there is no phase to undo, so unrest is rolled first."""
    campaign = Campaign.objects.get(pk=seat.campaign_id)
    with suppress(Refused):
        requests.ask_for_phase(seat, Phase.INSURGENCY, campaign.step)
        requests.run_request(campaign.phase_requests.get(step=campaign.step).pk)
    return Campaign.objects.get(pk=campaign.pk).step


def own_story(seat):
    with suppress(Refused):
        return chronicle.write_story(seat, 1, "We ran").key
    return "all-1"


def picture(seat):
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
    file.seek(0)
    return file


# Who, when, the service, and its arguments after the seat. A function among them is called with the seat.
SERVICES = [
    (SIDES, {"insurgency"}, requests.ask_for_phase, Phase.INSURGENCY, STEP),
    (MANAGERS, {"planning", "overdue"}, requests.ask_for_phase, Phase.PLANNING, STEP),
    (MANAGERS, {"execution"}, requests.ask_for_phase, Phase.EXECUTION, STEP),
    (MANAGERS, {"records"}, requests.ask_for_phase, Phase.RECORDS, STEP),
    (SIDES, {"insurgency"}, requests.ask_for_phase, Phase.INSURGENCY, STEP, typed_faces),
    (PLAYERS, {"planning"}, planning.change_plan, 1, Role.PLAYER, planning.PlanChange()),
    ({GM}, {"planning"}, planning.change_plan, 1, Role.GM, planning.PlanChange()),
    (PLAYERS, {"planning"}, planning.replace_plan, 1, Role.PLAYER, []),
    ({GM}, {"planning"}, planning.replace_plan, 1, Role.GM, []),
    (PLAYERS, {"planning"}, standing.give_orders, 1, Role.PLAYER, (), True),
    ({GM}, {"planning"}, standing.give_orders, 1, Role.GM, (), True),
    (SIDES, {"planning"}, planning.mark_ready, 1),
    (PLAYERS, RUNNING, leading.share_out),
    (PLAYERS, RUNNING, leading.do_without_leaders),
    (PLAYERS, RUNNING, leading.give_cell, "badger-1", 2),
    (PLAYERS, RUNNING, leading.name_cell, "badger-1", "Owl"),
    (PLAYERS, {"planning"}, voting.vote, 1, WrittenOrder("sabotage", "ape", ("players",))),
    (
        PLAYERS,
        {"planning"},
        voting.change_or_propose,
        1,
        Role.PLAYER,
        planning.PlanChange(
            (WrittenOrder("sabotage", "ape", ("players",)),), (WrittenOrder("purge", "ape", ("players",)),)
        ),
    ),
    (PLAYERS, {"planning"}, returning.put_back, 1),
    (PLAYERS, {"planning"}, returning.keep_their_orders, 1),
    (PLAYERS, RUNNING, returning.be_away, None),
    (PLAYERS, ALWAYS, returning.catch_up),
    (SIDES, RUNNING, roll_dice, "2d6"),
    (MANAGERS, RUNNING, deadlines.pause),
    (MANAGERS, ALWAYS, notices.set_bot_channel, "7", "en", True),
    (MANAGERS, ALWAYS, chronicle.allow_embedding, True),
    (MEMBERS, ALWAYS, talk.say, "all", "Hello"),
    (PLAYERS, ALWAYS, talk.say, "players", "Hello"),
    ({GM}, ALWAYS, talk.say, "gm", "Hello"),
    (PLAYERS, ALWAYS, talk.delete_remark, "players", 1),
    ({ORGANISER}, ALWAYS, invitations.help_back_in, 2),
    (MEMBERS, ALWAYS, invitations.withdraw_help, 2),
    (PLAYERS, ALWAYS, admitting.let_in, 4),
    (PLAYERS, ALWAYS, admitting.turn_away, 4),
    (MANAGERS, NEVER, admitting.let_in_afresh, 4),
    (MEMBERS, ALWAYS, keys.make_token),
    (MEMBERS, ALWAYS, keys.make_code),
    (MEMBERS, ALWAYS, keys.confirm_code, number_from_the_bot),
    (MEMBERS, ALWAYS, keys.revoke_key, "secret"),
    ({GM}, {"mission"}, executing.enter_mission, STEP, "success"),
    ({GM}, {"mission"}, executing.enter_mission, STEP, "success", "", typed_faces),
    ({GM}, {"planning"}, spoken.lock_watchers, 1, 0),
    ({GM}, {"planning"}, spoken.undo_lock, 1),
    (PLAYERS, {"planning"}, spoken.show_plan, 1),
    ({GM}, NEVER, spoken.mark_resistance_ready, 1, 0),
    (MANAGERS, RUNNING, real_dice.choose_real_dice, RealDice.UNREST),
    (MANAGERS, ALWAYS, telling.tell, 1, 1),
    (MEMBERS, ALWAYS, telling.mark_watched, 1),
    (SIDES, RUNNING, missions.act, "note", "", {"text": "Hello"}, 0),
    (SIDES, RUNNING, missions.act_with_defaults, "note", "", {"text": "Hello"}),
    ({GM}, RUNNING, missions.undo_step, 1),
    (SIDES, RUNNING, missions.choose_dice, True),
    (MANAGERS, {"planning", "overdue"}, deadlines.set_deadline, 1, None),
    (MANAGERS, ALWAYS, deadlines.set_pace, PaceChanged(24, False, False)),
    ({GM}, ALWAYS, deadlines.set_pace, PaceChanged(24, False, True)),
    (MANAGERS, RUNNING, deadlines.start_the_clock),
    (PLAYERS, RUNNING, autopilot.hand_over, Role.PLAYER, Autopilot.OFF),
    ({GM}, RUNNING, autopilot.hand_over, Role.GM, Autopilot.OFF),
    (PLAYERS, {"planning"}, solo.ask_the_advisor, 1, "grow", "steady"),
    ({ORGANISER}, RUNNING, solo.choose_missions, True),
    ({ORGANISER}, ALWAYS, autopilot.make_organiser, 2),
    ({GM}, ALWAYS, starting.start_rehearsal, lambda seat: seat.account),
    (MANAGERS, ALWAYS, notices.set_webhook, "", "en"),
    (MANAGERS, ALWAYS, notices.remove_webhook),
    (MANAGERS, ALWAYS, notices.send_test),
    (MANAGERS, {"planning"}, notices.nudge_the_awaited),
    (SIDES, ALWAYS, campaigns.rename_cell, "players", "Us"),
    (SIDES, ALWAYS, chronicle.write_story, 1, "We ran"),
    (SIDES, ALWAYS, chronicle.edit_story, own_story, 0, "We hid", False),
    (SIDES, ALWAYS, chronicle.withdraw_story, "all-1"),
    ({GM}, {"records"}, tale.reword, STEP, "title", Wording("Ours")),
    (SIDES, ALWAYS, tale.speak_for, 1, "players", "", "", False),
    (MANAGERS, ALWAYS, chronicle.set_public_link, True),
    (MANAGERS, RUNNING, revising.revise_tribe, "dog", {"scouted": False}, {"scouted": True}, "A slip"),
    (
        MANAGERS,
        RUNNING,
        revising.revise_disinformation,
        {"disinformation": 0},
        {"disinformation": 1},
        "A slip",
    ),
    ({GM}, RUNNING, revising.revise_capacity, capacity, {"capacity": 1}, "A slip"),
    (MANAGERS, RUNNING, revising.add_cell, "dog", 0, "A slip"),
    (MANAGERS, RUNNING, revising.destroy_cell, "badger-1", "A slip"),
    (MANAGERS, RUNNING, revising.restore_cell, "badger-1", "A slip"),
    (MANAGERS, RUNNING, undoing.undo, "phase", step_after_a_phase),
    ({GM}, ALWAYS, houserules.edit_draft, lambda seat: lambda ruleset: ruleset),
    ({GM}, ALWAYS, houserules.discard_draft),
    ({GM}, RUNNING, houserules.adopt_draft),
    ({GM}, ALWAYS, pictures.set_picture, picture),
    ({GM}, ALWAYS, pictures.remove_picture),
    ({GM}, ALWAYS, keyevents.write_key_event, lambda seat: starters()["victory"]),
    ({GM}, ALWAYS, keyevents.delete_key_event, 1),
    ({GM}, RUNNING, keyevents.fire_key_event, 1),
    ({GM}, RUNNING, keyevents.postpone_key_event, 1, 5),
    ({GM}, RUNNING, keyevents.drop_key_event, 1),
    ({GM}, RUNNING, keyevents.put_key_event_back, 1),
    ({GM}, ALWAYS, reveals.reveal, "capacity"),
    ({GM}, ALWAYS, forecast.start_forecast, Styles(), 3, 3, 1),
    ({GM}, ALWAYS, forecast.cancel_forecast),
    (MANAGERS, ALWAYS, invitations.invite, Role.PLAYER),
    (MANAGERS, ALWAYS, invitations.invite_to_seat, 6),
    (MANAGERS, ALWAYS, invitations.revoke, "token"),
    (MANAGERS, ALWAYS, seats.remove, 4),
    (MEMBERS - {GM}, ALWAYS, seats.leave),
    ({GM}, ALWAYS, handover.hand_over_gm_seat, 4),
    (SIDES, NEVER, demo.switch_sides),
    (MANAGERS, ALWAYS, campaigns.rename_campaign, "Rust"),
    (MANAGERS, RUNNING, campaigns.end_campaign),
    (MANAGERS, RUNNING, campaigns.decline_ending, "time"),
    (MANAGERS, {"ended"}, campaigns.resume_campaign),
    (MANAGERS, {"ended"}, campaigns.reveal_everything),
    (MANAGERS, ALWAYS, deleting.delete_campaign, "Paradise Valley"),
]


def as_a_solo_game(table):
    table.campaign.seats.filter(pk=table.gm.pk).update(left_at=timezone.now())


def with_leaders(table):
    Campaign.objects.filter(pk=table.id).update(wants_leaders=True)


def with_a_channel(table):
    notices.set_bot_channel(table.gm, "7", "en", True)


def with_the_watchers_locked(table):
    spoken.lock_watchers(table.gm, 1, 0)


def with_a_key_event_due(table):
    number = keyevents.write_key_event(table.gm, starters()["victory"])
    table.record(KeyEventCameTrue(number, "Victory", ()))


# What a service needs in order to succeed, since a refusal never counts as being let in.
PREPARATIONS = {
    leading.give_cell: with_leaders,
    leading.name_cell: with_leaders,
    voting.vote: with_leaders,
    voting.change_or_propose: with_leaders,
    returning.put_back: with_leaders,
    returning.keep_their_orders: with_leaders,
    notices.set_webhook: with_a_channel,
    notices.send_test: with_a_channel,
    notices.nudge_the_awaited: with_a_channel,
    spoken.undo_lock: with_the_watchers_locked,
    spoken.show_plan: with_the_watchers_locked,
    keyevents.fire_key_event: with_a_key_event_due,
    keyevents.postpone_key_event: with_a_key_event_due,
    keyevents.drop_key_event: with_a_key_event_due,
    keyevents.put_key_event_back: with_a_key_event_due,
    deadlines.start_the_clock: lambda table: deadlines.pause(table.gm),
    missions.undo_step: lambda table: missions.act(table.gm, "note", "", {"text": "Hello"}, 0),
    solo.choose_missions: as_a_solo_game,
    invitations.invite_to_seat: lambda table: seats.add_seat(table.campaign, None, Role.PLAYER, "Free"),
}
# These services write for someone who has no seat in the campaign. Each key says what admits them.
WITHOUT_A_SEAT = {
    "an account makes a campaign of its own": {
        "start_campaign",
        "start_solo",
        "start_from_seed",
        "make_sandbox",
        "take_lesson",
        "import_and_sit",
    },
    "a link, a code or an open channel": {"join", "redeem_code", "join_from_channel"},
    "the account that held the seat": {"take_back", "restore_campaign"},
    "an account's own devices": {"subscribe", "unsubscribe"},
    "the account itself": {"delete_account"},
    "the host, for the whole server": {"depart", "take_back", "hand_out_backup", "restore"},
}


def at(moment):
    table = Table()
    # The campaign counts as a solo game only once the GM has left.
    table.record(SoloStarted("standard"))
    table.campaign.seats.filter(pk=table.paul.pk).update(organiser=True)
    table.otto = seats.add_seat(table.campaign, account("otto"), Role.PLAYER, organiser=True)
    seats.remove(table.gm, table.otto.number)
    steps = {
        "planning": lambda: (table.roll_unrest(), table.order("purge", "ape", "players")),
        "overdue": lambda: table.campaign.rounds.update(deadline=timezone.now() - timedelta(seconds=1)),
        "execution": lambda: (table.call_time(), undoing.undo(table.gm, "phase", table.campaign.step)),
        "mission": lambda: (
            requests.ask_for_phase(table.gm, Phase.EXECUTION, table.campaign.step),
            table.work(),
        ),
        "records": table.mission,
        "ended": lambda: campaigns.end_campaign(table.gm),
    }
    for step in MOMENTS[1 : MOMENTS.index(moment) + 1]:
        steps[step]()
    return table


def outcome(table, seat, service, *arguments):
    """A seat is let in only if the policy was asked, agreed, and the service then ran to its end."""
    answers, check = [], Game.check

    def checked(*asked):
        answers.append(False)
        check(*asked)
        answers[-1] = True

    with transaction.atomic():
        given = [table.campaign.step if a is STEP else a(seat) if callable(a) else a for a in arguments]
        try:
            with patch.object(Game, "check", checked):
                service(seat, *given)
            result = LET_IN
        except Refused as refusal:
            result = KEPT_OUT if refusal.code in SOMEONE_ELSES else f"refused: {refusal.code}"
        finally:
            transaction.set_rollback(True)
    return UNGUARDED if not answers else result if all(answers) else KEPT_OUT


@pytest.mark.django_db
@pytest.mark.postgres
@pytest.mark.parametrize("moment", MOMENTS)
def test_a_service_lets_in_only_its_roles_at_its_moments_and_never_a_removed_seat(moment):
    table = at(moment)
    cast = {
        GM: table.gm,
        PLAYER: table.pia,
        ORGANISER: table.paul,
        SPECTATOR: table.sam,
        "removed": table.otto,
    }
    wrong = []
    for who, when, service, *arguments in SERVICES:
        with transaction.atomic():
            if service in PREPARATIONS and moment in when:
                PREPARATIONS[service](table)
            for role, seat in cast.items():
                found = outcome(table, seat, service, *arguments)
                if found != (LET_IN if role in who and moment in when else KEPT_OUT):
                    wrong.append(f"{service.__name__} by {role}: {found}")
            transaction.set_rollback(True)
    assert not wrong, "\n".join(wrong)


def test_a_refusal_is_no_admission(table):
    assert outcome(table, table.gm, keys.confirm_code, "0") == "refused: wrong-number"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("moment", "role", "offered"),
    [
        ("insurgency", "pia", {"roll-unrest"}),
        ("planning", "pia", {"order-cells", "mark-ready"}),
        ("planning", "gm", {"order-watchers", "mark-ready", "call-time"}),
        ("overdue", "pia", set()),
        ("mission", "gm", {"enter-mission"}),
        ("records", "sam", set()),
    ],
)
def test_a_seat_is_offered_what_it_may_do_in_the_round(moment, role, offered):
    of_the_round = policy.MOVING_ON | {"order-cells", "order-watchers", "mark-ready"}
    table = at(moment)
    seat = table.campaign.seats.get(pk=getattr(table, role).pk)
    assert Scene(Viewer.seated(seat)).actions & of_the_round == offered
