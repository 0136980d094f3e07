import pytest

from operations.events.campaigns import GmSeatHandedOver, OrdersHandedOver
from operations.features.safekeeping.archive.document import Sight
from operations.play.handover import hand_over_gm_seat
from operations.play.invitations import invitation_path, invite, join, link_to_seat
from operations.play.seats import add_seat, leave, remove
from tests.archive.saga import exported, imported
from tests.planning.sheets import plan
from tests.support.cast import account, gm_of, signed_in
from tests.support.pages import text_of
from tribes.errors import Refused
from tribes.models import Campaign, Role

from .support import undo


def gms_name(table):
    return table.campaign.seats.get(role=Role.GM).name


@pytest.mark.parametrize(
    "go", [lambda table: leave(table.paul), lambda table: remove(table.gm, table.paul.number)]
)
def test_a_departed_players_orders_are_handed_to_the_others(planning, go):
    planning.order("purge", "rat", "badger-1", by=planning.paul)
    planning.order("purge", "cat", "reptile-1")
    go(planning)

    assert planning.happenings(OrdersHandedOver) == [OrdersHandedOver("paul", 1)]
    assert planning.round.operations.count() == 2
    assert "Their order is handed to the other players" in text_of(planning.get("player", "board"))
    assert [line.get("by") for line in plan(planning)["lines"]] == ["Handed over to the other players", None]
    assert "handed" not in text_of(planning.get("gm", "board"))


def test_sealed_orders_need_no_handing_over(planning):
    planning.order("purge", "rat", "badger-1", by=planning.paul)
    planning.call_time()
    leave(planning.paul)
    assert not planning.happenings(OrdersHandedOver)


def test_the_new_gm_gets_the_secrets_and_the_old_one_watches(planning):
    planning.watch("patrol", "dog", "By the gate")
    planning.ready(planning.gm)
    assert planning.post("gm", "hand-over", seat=planning.sam.number, sure="on").status_code == 302

    assert gms_name(planning) == "sam"
    assert planning.campaign.seats.get(name="greta").role == Role.SPECTATOR
    assert not planning.campaign.seats.filter(ready=True).exists()
    assert "By the gate" in text_of(signed_in("sam").get(planning.url("board")))
    assert "By the gate" not in planning.get("gm", "board").text
    assert planning.happenings(GmSeatHandedOver) == [GmSeatHandedOver("greta", "sam", seat=1)]


@pytest.mark.parametrize("leaves", [False, True])
def test_a_former_gm_cannot_join_as_a_player(table, leaves):
    hand_over_gm_seat(table.gm, table.pia.number)
    hand_over_gm_seat(table.campaign.seats.get(name="pia"), table.sam.number)
    for name in ("greta", "pia"):
        if leaves:
            leave(table.campaign.seats.get(name=name))
        refused = signed_in(name).post(invitation_path(invite(gm_of(table.campaign), Role.PLAYER)))
        assert (refused.status_code, "know the Watchers' secrets" in text_of(refused)) == (403, True)
    assert [seat.name for seat in table.campaign.seats.filter(role=Role.PLAYER)] == ["paul"]


def test_a_handover_that_was_logged_without_its_seat_bars_the_old_gm_too(table):
    link = invite(table.gm, Role.PLAYER)
    table.campaign.seats.filter(role=Role.GM).update(role=Role.SPECTATOR)
    table.record(GmSeatHandedOver("greta", "sam"))
    with pytest.raises(Refused, match="have been this campaign's GM"):
        join(link, account("greta"))


def test_an_imported_campaign_remembers_its_gms_even_under_another_name(table):
    hand_over_gm_seat(table.gm, table.sam.number)
    copy = imported(exported(table.id, Sight.GM))
    join(link_to_seat(copy.seats.get(name="greta")), account("gretchen"))
    pias = link_to_seat(copy.seats.get(name="pia"))
    for name in ("greta", "gretchen", "sam"):
        with pytest.raises(Refused, match="have been this campaign's GM"):
            join(pias, account(name))
    assert join(pias, account("pia")).role == Role.PLAYER


def test_the_old_gm_can_no_longer_act_from_an_open_page(planning):
    hand_over_gm_seat(planning.gm, planning.sam.number)
    for act in (lambda: undo(planning), lambda: hand_over_gm_seat(planning.gm, planning.pia.number)):
        with pytest.raises(Refused, match="Your seat"):
            act()


def test_a_player_can_take_the_seat_between_rounds(table):
    table.play_round()
    assert "may remember them" in text_of(table.get("gm", "hand-over"))
    hand_over_gm_seat(table.gm, table.pia.number)
    assert gms_name(table) == "pia"


def test_a_player_cannot_take_the_seat_until_the_plan_is_sealed(planning):
    refused = planning.post("gm", "hand-over", seat=planning.pia.number, sure="on")
    assert refused.status_code == 422
    assert "pia has had sight of a Resistance plan" in text_of(refused)
    planning.call_time()
    hand_over_gm_seat(planning.gm, planning.pia.number)
    assert gms_name(planning) == "pia"


def test_leaving_and_returning_as_a_spectator_does_not_unsee_the_plan(planning):
    leave(planning.paul)
    returned = add_seat(planning.campaign, account("paul"), Role.SPECTATOR)
    with pytest.raises(Refused, match="still open"):
        hand_over_gm_seat(planning.gm, returned.number)


def test_someone_who_stopped_playing_before_planning_opened_can_take_the_seat(table):
    leave(table.paul)
    table.roll_unrest()
    hand_over_gm_seat(table.gm, add_seat(table.campaign, account("paul"), Role.SPECTATOR).number)
    assert gms_name(table) == "paul"


@pytest.mark.parametrize("undos", [1, 2])
def test_a_plan_that_survives_an_undo_is_still_open(table, undos):
    table.play_round()
    table.roll_unrest()
    for _ in range(undos):
        undo(table)
    with pytest.raises(Refused, match="still open"):
        hand_over_gm_seat(table.gm, table.pia.number)


def test_the_seat_goes_only_to_someone_who_is_there(table):
    unclaimed = add_seat(table.campaign, None, Role.SPECTATOR, "Nobody")
    leave(table.sam)
    for number in (unclaimed.number, table.sam.number, table.gm.number, 10**30):
        assert table.post("gm", "hand-over", seat=number, sure="on").status_code == 422
    assert gms_name(table) == "greta"


def test_a_demos_seats_stay(table):
    Campaign.objects.update(sandbox=True)
    with pytest.raises(Refused, match="demo"):
        hand_over_gm_seat(table.gm, table.sam.number)
