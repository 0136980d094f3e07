import pytest

from operations.events.corrections import CapacityCorrected, CellDestroyed
from operations.events.phases import OrderDropped, PlansSealed, WatchersSealed
from operations.features.advisors.autopilot import drafting, services
from operations.features.checking.fairness.verification import verify
from operations.models import Phase
from operations.play.requests import ask_for_phase, run_request
from operations.play.seats import add_seat, leave
from tests.archive.saga import exported, imported, take_back
from tests.support.cast import Table, account, sweep_now
from tests.support.pages import text_of
from tests.support.waiting import wait_until
from tests.warroom.test_suggestions import advice, take
from tribes.errors import Refused
from tribes.models import Autopilot, Campaign, Role
from tribes.viewers import Viewer


def hand_over(seat, side, span):
    services.hand_over(seat, side, span)
    drafting.make_plans(seat.campaign_id)


def orders(drafts):
    return [draft.order for draft in drafts.all()]


def finish(table):
    if table.round.phase == Phase.MISSION:
        table.mission()
    table.keep_records()


def test_a_side_on_autopilot_has_a_plan_and_is_not_waited_for(planning):
    planning.post("gm", "autopilot", side="gm", span="always")
    assert "Waiting for you and paul." in text_of(planning.get("player", "board"))
    planning.ready(planning.pia, planning.paul)
    assert planning.happenings(WatchersSealed)[0].orders
    assert not planning.happenings(OrderDropped)


def test_the_advisor_keeps_what_people_ordered_and_fills_in_the_rest(planning):
    given = planning.order("purge", "rat", "players", note="Ours")
    hand_over(planning.paul, Role.PLAYER, Autopilot.ROUND)
    drafts = list(planning.round.operations.all())
    assert drafts[0].written == given
    assert len(drafts) > 1 and all("players" not in draft.cells for draft in drafts[1:])


@pytest.mark.parametrize(("span", "plans_again"), [(Autopilot.ROUND, False), (Autopilot.ALWAYS, True)])
def test_a_hand_over_lasts_as_long_as_was_asked(table, span, plans_again):
    hand_over(table.pia, Role.PLAYER, span)
    table.roll_unrest()
    table.ready(table.gm)
    assert table.happenings(PlansSealed)[0].orders
    finish(table)
    table.roll_unrest()
    assert table.round.operations.exists() is plans_again
    assert verify(table.id)


def test_a_side_that_is_taken_back_is_waited_for_again(planning):
    hand_over(planning.pia, Role.PLAYER, Autopilot.ALWAYS)
    hand_over(planning.paul, Role.PLAYER, Autopilot.OFF)
    planning.ready(planning.gm)
    assert planning.round.phase == Phase.PLANNING


@pytest.mark.parametrize(("role", "side"), [("gm", "player"), ("player", "gm")])
def test_nobody_hands_over_the_other_side(planning, role, side):
    planning.post(role, "autopilot", side=side, span="always")
    assert not planning.campaign.on_autopilot(side)
    assert "Only that side" in text_of(planning.get(role, "board"))


def test_both_sides_cannot_be_handed_over_for_good(table):
    hand_over(table.pia, Role.PLAYER, Autopilot.ALWAYS)
    with pytest.raises(Refused, match="Someone has to play"):
        hand_over(table.gm, Role.GM, Autopilot.ALWAYS)


@pytest.mark.parametrize("role", [Role.PLAYER, Role.GM])
def test_the_autopilot_keeps_a_suggestion_that_a_person_took(planning, role):
    seat = planning.gm if role == Role.GM else planning.pia
    drafts = planning.round.watcher_operations if role == Role.GM else planning.round.operations
    take(planning, advice(planning, role, aim="hunt" if role == Role.GM else "hurt"), role)
    taken = list(drafts.all())
    hand_over(seat, role, Autopilot.ROUND)
    assert taken and list(drafts.all())[: len(taken)] == taken


def test_the_seal_waits_for_the_autopilots_plan(planning):
    services.hand_over(planning.pia, Role.PLAYER, Autopilot.ROUND)
    ask_for_phase(planning.gm, Phase.PLANNING, planning.campaign.step)
    run_request(planning.campaign.phase_requests.get(done_at=None).pk)
    assert planning.round.phase == Phase.PLANNING
    planning.work()
    assert planning.happenings(PlansSealed)[0].orders


def test_a_plan_is_not_written_if_the_position_moved_during_the_search(planning, monkeypatch):
    def search_and_be_overtaken(*arguments):
        monkeypatch.undo()
        planning.record(CellDestroyed("Betrayed", "reptile-1", "reptile"))
        return drafting.resistance_plan(*arguments)

    monkeypatch.setattr(drafting, "resistance_plan", search_and_be_overtaken)
    hand_over(planning.pia, Role.PLAYER, Autopilot.ALWAYS)
    assert not planning.round.operations.exists()
    planning.work()
    plan = orders(planning.round.operations)
    assert plan and not any("reptile-1" in order.cells for order in plan)


def test_a_worker_plans_for_a_side_whose_task_was_lost(transactional_db, workers):
    table = Table()
    table.roll_unrest()
    Campaign.objects.update(watchers_autopilot=Autopilot.ALWAYS, plans_due=[Role.GM])
    sweep_now()
    wait_until(table.round.watcher_operations.exists)


def test_the_advisor_plans_again_after_a_correction(planning):
    hand_over(planning.pia, Role.PLAYER, Autopilot.ALWAYS)
    assert any("reptile-1" in order.cells for order in orders(planning.round.operations))
    planning.record(CellDestroyed("Betrayed", "reptile-1", "reptile"))
    planning.work()
    assert not any("reptile-1" in order.cells for order in orders(planning.round.operations))


def test_a_secret_correction_does_not_stir_the_automatic_resistance(planning):
    hand_over(planning.pia, Role.PLAYER, Autopilot.ALWAYS)
    before = Viewer.unseated(planning.campaign, Role.PLAYER).revision
    planning.record(CapacityCorrected("Miscounted", 100, 40))
    planning.work()
    assert Viewer.unseated(planning.campaign, Role.PLAYER).revision == before


def test_the_automatic_watchers_do_not_read_the_players_plan(db):
    plans = []
    for habitat in ("ape", "rat"):
        table = Table()
        table.roll_unrest()
        table.order("assault", habitat, "players", "reptile-1")
        hand_over(table.gm, Role.GM, Autopilot.ROUND)
        plans.append(orders(table.round.watcher_operations))
    assert plans[0] == plans[1] != []


def test_undoing_the_seal_gives_the_automatic_watchers_a_new_plan(planning):
    hand_over(planning.gm, Role.GM, Autopilot.ALWAYS)
    seen = orders(planning.round.watcher_operations)
    planning.ready(planning.pia, planning.paul)
    take_back(planning)
    take_back(planning)
    planning.work()
    assert planning.round.phase == Phase.PLANNING
    assert orders(planning.round.watcher_operations) not in ([], seen)


def test_the_autopilot_moves_with_the_archive(planning):
    hand_over(planning.gm, Role.GM, Autopilot.ALWAYS)
    assert imported(exported(planning.id)).watchers_autopilot == Autopilot.ALWAYS


def test_the_gm_plays_an_automatic_resistance_until_a_player_joins(planning):
    leave(planning.pia)
    leave(planning.paul)
    hand_over(planning.gm, Role.PLAYER, Autopilot.ALWAYS)
    assert planning.round.operations.exists()
    add_seat(planning.campaign, account("petra"), Role.PLAYER)
    assert planning.campaign.resistance_autopilot == Autopilot.OFF


def test_a_rehearsal_plays_on_a_copy_without_the_players_secrets(planning):
    planning.order("purge", "rat", "players", note="Only we know")
    before = exported(planning.id)["campaign"], Viewer.unseated(planning.campaign, Role.PLAYER).revision
    planning.post("gm", "rehearse")
    copy = Table.__new__(Table)
    copy.id, copy.seed, copy._draws = Campaign.objects.latest("pk").pk, "copy", 0
    copy.gm = copy.campaign.seats.get(left_at=None)
    assert "Only we know" not in str(exported(copy.id))
    copy.ready(copy.gm)
    finish(copy)
    assert (copy.campaign.name, copy.round.number) == ("Rehearsal: Paradise Valley", 2)
    assert copy.happenings(PlansSealed)[0].orders and verify(copy.id)
    assert before == (
        exported(planning.id)["campaign"],
        Viewer.unseated(planning.campaign, Role.PLAYER).revision,
    )
