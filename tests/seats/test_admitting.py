"""The Resistance's secrets pass only from a player to a player, however nosy the GM is."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from operations.features.by_post.notices.channel_seats import join_from_channel
from operations.features.by_post.notices.delivery import prepare
from operations.features.by_post.notices.services import set_bot_channel
from operations.features.by_post.notices.wording import compose
from operations.features.by_post.talk.services import say
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit, importing
from operations.features.safekeeping.restoring import access, carrying
from operations.features.story.chronicle.services import write_story
from operations.models import Notice, Phase
from operations.play import admitting, seats
from operations.play.handover import hand_over_gm_seat
from operations.play.invitations import (
    help_back_in,
    invitation_path,
    invite,
    invite_to_seat,
    join,
    link_to_seat,
)
from operations.play.keys import Kind, find_token, live_keys, make_token
from operations.play.lockouts import take_back
from tests.seats.test_guests import is_seated, join_as, link_on
from tests.support.cast import account, signed_in
from tests.support.pages import text_of
from tribes.errors import Refused
from tribes.models import Account, Role

SECRETS = {"Hushorder", "Hushremark", "Hushstory"}
WRITERS = {
    "order": lambda table: table.order("purge", "ape", "players", note="Hushorder"),
    "remark": lambda table: say(table.pia, "players", "Hushremark"),
    "story": lambda table: write_story(table.pia, 1, "Hushstory", own_side=True),
}


@pytest.fixture
def plotting(planning):
    for write in WRITERS.values():
        write(planning)
    # This also fills the caches that all players share.
    assert read_by(planning, planning.clients["player"]) == SECRETS
    return planning


def seat_named(table, name):
    return table.campaign.seats.get(name=name, left_at=None)


def read_by(table, client, words=SECRETS):
    """Which of these words the client finds on its pages, in its archive and through the API."""
    seat = table.campaign.seats.get(account=client.session["_auth_user_id"], left_at=None)
    bearer = {"Authorization": f"Bearer {make_token(seat)}"}
    pages = [client.get(table.url(name)) for name in ("board", "talk", "chronicle", "download-archive")]
    assert {page.status_code for page in pages} == {200}
    calls = [
        client.get(f"/api/v1/campaigns/{table.id}/{path}", headers=bearer)
        for path in ("plan", "talk/players", "log")
    ]
    text = b"".join(answer.getvalue() for answer in pages + calls).decode()
    return {word for word in words if word in text}


def use_link(helper, seat, client=None):
    client = client or Client()
    client.post(invitation_path(help_back_in(helper, seat.number)))
    return client


def test_five_friends_who_join_a_new_campaign_wait_for_nobody(planning):
    planning.watch("raid", "ape")
    say(planning.pia, "all", "Hello")
    for name in "ABCDE":
        join_as(planning, name)
        assert seat_named(planning, name).role == Role.PLAYER


def test_the_gms_browser_takes_no_players_seat_even_before_there_is_a_secret(table):
    browser, path = table.clients["gm"], invitation_path(invite(table.gm, Role.PLAYER))
    table.get("gm", "board")
    assert "Join as someone else" not in text_of(browser.get(path))
    browser.post(reverse("logout"))
    seats.remove(table.gm, table.paul.number)
    for link in (path, invitation_path(help_back_in(table.gm, table.pia.number))):
        assert "Open the link on your own device" in text_of(browser.post(link, {"name": "Nina"}))
    browser.post(invitation_path(invite(table.gm, Role.SPECTATOR)), {"name": "Nina"})
    assert browser.post(path).status_code == 403
    assert seat_named(table, "Nina").role == Role.SPECTATOR
    assert seat_named(table, "pia").account == account("pia")


def test_players_are_shown_who_has_joined_unasked_until_they_have_a_secret(planning):
    join_as(planning, "Nina")
    assert "You share your secrets with paul and Nina" in text_of(planning.get("player", "board"))
    WRITERS["order"](planning)
    assert "You share your secrets" not in text_of(planning.get("player", "board"))


@pytest.mark.parametrize("kind", WRITERS)
def test_any_secret_makes_a_newcomer_wait(planning, kind):
    WRITERS[kind](planning)
    assert "You are waiting to be let in" in text_of(join_as(planning, "Nina")[1])


def test_a_newcomer_sees_the_secrets_only_after_a_players_tap(plotting):
    nina, _ = join_as(plotting, "Nina")
    number = seat_named(plotting, "Nina").number
    plotting.post("gm", "let-in-afresh", number)
    assert plotting.post("gm", "let-in", number).status_code == 403
    assert nina.post(plotting.url("let-in", number)).status_code == 403
    nina.post(invitation_path(invite(plotting.gm, Role.PLAYER)))
    assert read_by(plotting, nina) == set()
    assert "Let Nina in" in text_of(plotting.get("player", "board"))
    for _tap in range(2):
        plotting.post("player", "let-in", number)
    assert read_by(plotting, nina) == SECRETS
    assert text_of(plotting.get("spectator", "chronicle")).count("pia lets Nina in") == 1


def test_a_waiting_newcomer_holds_up_no_seal_and_can_be_turned_away(plotting):
    nina, _ = join_as(plotting, "Nina")
    plotting.ready()
    assert Phase(plotting.round.phase).is_sealed
    plotting.post("player", "let-in", seat_named(plotting, "Nina").number, turn_away="")
    assert not is_seated(plotting, nina)


def test_a_spectator_who_moves_up_and_someone_from_the_channel_wait_too(plotting):
    set_bot_channel(plotting.gm, "7", "en", True)
    from_discord = join_from_channel(plotting.id, "42", "Dora")
    assert from_discord.waiting and join(invite(plotting.gm, Role.PLAYER), account("sam")).waiting
    assert "waits for a player" in compose(plotting.campaign.notices.last()).lines[0]
    admitting.let_in(plotting.pia, from_discord.number)
    assert live_keys(Kind.DISCORD).get(secret="42").seat.role == Role.PLAYER


@pytest.mark.parametrize("joins_first", [True, False])
def test_a_gm_who_removes_every_player_gets_no_secret_and_the_round_goes_on(plotting, joins_first):
    puppet = join_as(plotting, "Nina")[0] if joins_first else None
    for player in (plotting.pia, plotting.paul):
        seats.remove(plotting.gm, player.number)
    puppet = puppet or join_as(plotting, "Nina")[0]
    plotting.post("gm", "let-in-afresh", seat_named(plotting, "Nina").number)
    nina = seat_named(plotting, "Nina")
    assert nina.role == Role.PLAYER and read_by(plotting, puppet) == set()
    say(nina, "players", "Anew")
    assert read_by(plotting, puppet, {"Anew"}) == {"Anew"}
    plotting.order("purge", "dog", "players", by=nina)
    plotting.ready(nina, plotting.gm)
    assert Phase(plotting.round.phase).is_sealed
    with importing(export(plotting.id)) as copy:
        assert copy.put_away == plotting.campaign.put_away != []
        assert copy.remarks.count() == 2


def test_a_player_who_returns_to_an_empty_side_finds_what_they_left(plotting):
    for player in (plotting.paul, plotting.pia):
        seats.remove(plotting.gm, player.number)
    join(invite(plotting.gm, Role.PLAYER), account("pia"))
    assert read_by(plotting, signed_in("pia")) == SECRETS


def test_the_gms_link_to_a_lone_seat_opens_no_secret_and_its_holder_takes_all_back(plotting):
    seats.remove(plotting.gm, plotting.paul.number)
    path = invitation_path(help_back_in(plotting.gm, plotting.pia.number))
    assert "greta has made a link to your seat" in text_of(plotting.get("player", "board"))
    (puppet := Client()).post(path)
    assert read_by(plotting, puppet) == set()
    second, third = join_as(plotting, "Second")[0], join_as(plotting, "Third")[0]
    seats.leave(seat_named(plotting, "Third"))
    say(seat_named(plotting, "pia"), "players", "Meanwhile")
    pia = plotting.clients["player"]
    for page in (plotting.url("board"), reverse("home")):
        assert "take my seat back" in text_of(pia.get(page))
    pia.post(path + "take-back/")
    assert read_by(plotting, pia, {*SECRETS, "Meanwhile"}) == SECRETS
    assert read_by(plotting, second) == set()
    puppet.post(path + "take-back/")
    assert not is_seated(plotting, puppet)
    seats.remove(plotting.gm, plotting.pia.number)
    third.post(invitation_path(invite(plotting.gm, Role.PLAYER)))
    assert read_by(plotting, third) == set()


def test_using_two_links_in_a_row_does_not_shake_off_the_holder_but_a_week_does(plotting):
    first = use_link(plotting.paul, plotting.pia)
    use_link(plotting.paul, plotting.pia)
    with time_machine.travel(timezone.now() + timedelta(days=8)), pytest.raises(Refused):
        take_back(account("pia"), plotting.id)
    take_back(account("pia"), plotting.id)
    assert read_by(plotting, signed_in("pia")) == SECRETS
    assert "take my seat back" not in text_of(first.get(reverse("home")))


def test_taking_a_seat_and_leaving_it_removes_nobody(table):
    use_link(table.paul, table.pia).post(table.url("leave-table"))
    assert not table.campaign.seats.filter(name="pia", left_at=None).exists()
    take_back(account("pia"), table.id)
    assert is_seated(table, signed_in("pia"))


def test_only_an_organiser_helps_an_organiser(table):
    path = invitation_path(help_back_in(table.paul, table.pia.number))
    table.campaign.seats.filter(pk=table.pia.pk).update(organiser=True)
    assert Client().post(path).status_code == 410
    with pytest.raises(Refused):
        help_back_in(table.paul, table.pia.number)
    table.campaign.seats.filter(pk=table.paul.pk).update(organiser=True)
    assert is_seated(table, use_link(table.paul, table.pia))


@pytest.mark.parametrize("secrets", [True, False])
def test_a_guest_keeps_name_and_notices_and_the_lost_link_is_dead(planning, settings, secrets):
    settings.MAIL_CONFIGURED = True
    lost = link_on(join_as(planning, "Nina")[1])
    Account.objects.filter(guest_name="Nina").update(email="nina@example.org")
    if secrets:
        WRITERS["remark"](planning)
    phone, _ = join_as(planning, "Nina again")
    use_link(planning.pia, seat_named(planning, "Nina"), phone)
    nina = seat_named(planning, "Nina")
    assert str(nina.account) == "Nina" and nina.role == Role.PLAYER and is_seated(planning, phone)
    assert not planning.campaign.seats.filter(name="Nina again", left_at=None).exists()
    assert Client().post(lost).status_code == 404
    assert "nina@example.org" not in phone.get(reverse("account")).text
    planning.play_round()
    for kind in (Notice.Kind.SEAT, Notice.Kind.REPORT):
        assert prepare(nina.notices.filter(kind=kind).last()).args[0].to == ["nina@example.org"]


def test_a_replaced_guest_is_led_to_the_new_link_that_opens_their_other_campaigns(table):
    nina, _ = join_as(table, "Nina")
    use_link(table.pia, seat_named(table, "Nina"))
    assert "Your old personal link has stopped working" in text_of(nina.get(reverse("home")))
    assert Client().post(link_on(nina.get(reverse("account")))).status_code == 302


def test_a_token_stays_dead_when_its_seat_or_role_comes_back(table):
    tokens = [make_token(table.pia), make_token(table.gm)]
    use_link(table.paul, table.pia)
    take_back(account("pia"), table.id)
    hand_over_gm_seat(table.gm, table.sam.number)
    hand_over_gm_seat(seat_named(table, "sam"), table.gm.number)
    assert [find_token(token) for token in tokens] == [None, None]


def test_replacing_the_personal_link_ends_what_was_made_with_it(table):
    nina, _ = join_as(table, "Nina")
    seat = seat_named(table, "Nina")
    token, path = make_token(seat), invitation_path(help_back_in(seat, table.pia.number))
    nina.post(reverse("replace-personal-link"))
    assert find_token(token) is None and Client().post(path).status_code == 410


def test_an_importers_links_open_what_the_archive_held_and_nothing_newer(plotting):
    gm = import_and_sit(export(plotting.id), account("greta"))
    pia = join(invite_to_seat(gm, plotting.pia.number), account("pia"))
    assert pia.role == Role.PLAYER and not pia.campaign.put_away
    say(pia, "players", "Newer")
    paul = join(invite_to_seat(gm, plotting.paul.number), account("paul"))
    assert (paul.role, paul.waiting) == (Role.SPECTATOR, True)


def test_a_gm_who_never_had_the_archive_cannot_open_its_secrets(plotting):
    with importing(export(plotting.id)) as copy:
        links = {seat.name: link_to_seat(seat) for seat in copy.seats.all()}
    gm = join(links["greta"], account("greta"))
    assert join(invite_to_seat(gm, plotting.paul.number), account("puppet")).waiting
    assert join(links["pia"], account("pia")).role == Role.PLAYER


def test_an_upgrade_finds_who_imported_a_campaign(plotting):
    gm = import_and_sit(export(plotting.id), account("greta"))
    gm.campaign.seats.update(has_archive=False)
    import_module("tribes.migrations.0007_admission").mark_importers(apps, None)
    assert list(gm.campaign.seats.filter(has_archive=True)) == [gm]


def test_a_restore_does_not_hand_a_newcomer_what_was_put_away(plotting, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with transaction.atomic():
        for player in (plotting.pia, plotting.paul):
            seats.remove(plotting.gm, player.number)
        join(invite(plotting.gm, Role.PLAYER), account("sam"))
        later = access.present_access()
        transaction.set_rollback(True)
    carrying.carry_over(later)
    assert seat_named(plotting, "sam").role == Role.PLAYER
    assert read_by(plotting, signed_in("sam")) == set()


def test_a_player_is_told_who_their_teammates_are_once_the_report_is_watched(table):
    table.play_round(watched=False)
    assert "You share your secrets" not in text_of(table.get("player", "board"))
    table.post("player", "watched-report", round=1)
    assert "You share your secrets with paul" in text_of(table.get("player", "board"))
