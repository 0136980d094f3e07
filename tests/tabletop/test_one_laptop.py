from io import StringIO

import pytest
from django.core.management import call_command

from insurgency.rules import WatcherOrder
from operations.events.corrections import CapacityCorrected, Undone
from operations.events.phases import PlansSealed, WatchersSealed
from operations.events.tabletop import WatchersLocked
from operations.models import Phase
from operations.models.orders import WrittenOrder
from operations.play.real_dice import choose_real_dice
from operations.play.requests import ask_for_phase
from operations.play.undoing import undo
from tests.planning.sheets import ask, change, plan, script
from tests.support.cast import Table
from tests.support.pages import text_of
from tribes.errors import Refused
from tribes.models import RealDice, Role

ORDER = WrittenOrder("sabotage", "rabbit", ("players",), note="At dusk")


def act(table, role, route, *args, version=0, **data):
    return table.post(role, route, *args, round=table.round.number, version=version, **data)


def lock(table):
    return act(table, "gm", "lock-watchers", version=table.round.watcher_plan_revision)


def resistance_ready(table):
    act(table, "gm", "spoken-ready", version=table.round.plan_revision)
    table.work()


def set_capacity(table, value):
    table.record(CapacityCorrected("A slip", table.capacity, value))


def take_down(table, add=(ORDER,), remove=()):
    return change(table, add, remove, role="gm", side="player")


def gm_reads(table, words):
    responses = [table.get("gm", "board"), table.get("gm", "board", spoken="")]
    responses += [take_down(table, ()), act(table, "gm", "change-plan", side="player", type="x", habitat="y")]
    responses += [ask(table, route, "gm", side="player") for route in ("suggest-plan", "repeat-plan")]
    return any(words in response.text for response in responses)


@pytest.fixture
def locked(planning):
    planning.watch("raid", "reptile", "Night vision")
    lock(planning)
    return planning


def test_the_gm_takes_down_nothing_before_locking(planning):
    assert take_down(planning).status_code == 422
    resistance_ready(planning)
    assert not planning.round.operations.exists()
    assert planning.round.phase == Phase.PLANNING


def test_the_gm_takes_down_a_plan_and_both_are_sealed(locked):
    take_down(locked)
    assert plan(locked, "gm", spoken="")["lines"][0]["order"]["note"] == "At dusk"
    assert "At dusk" in text_of(locked.get("player", "board"))
    assert "At dusk" not in text_of(locked.get("spectator", "board"))
    resistance_ready(locked)
    (sealed,) = locked.happenings(PlansSealed)
    assert (sealed.reason, [order.type for order in sealed.orders]) == ("ready", ["sabotage"])


def test_it_needs_no_player_to_have_an_account(locked):
    locked.campaign.seats.filter(role=Role.PLAYER).delete()
    resistance_ready(locked)
    assert locked.round.phase == Phase.RECORDS


def test_the_gm_edits_and_removes_a_spoken_order(locked):
    moved = WrittenOrder("sabotage", "ape", ("players",))
    take_down(locked)
    take_down(locked, [moved], [ORDER])
    assert locked.plan() == [moved]
    take_down(locked, [], [moved])
    assert locked.plan() == []


def test_the_spoken_screen_holds_nothing_of_the_watchers_before_or_after_the_seal(locked):
    take_down(locked)
    for move_on in (resistance_ready, Table.mission, Table.keep_records):
        page = locked.get("gm", "board", spoken="")
        assert not any(
            secret in page.text for secret in ("Night vision", "Raid", "Success dice", '"capacity"')
        )
        move_on(locked)


def test_everyone_is_told_of_the_lock_once_and_players_that_the_gm_looks(locked):
    lock(locked)
    assert len(locked.happenings(WatchersLocked)) == 1
    assert "The GM locks the Watchers' plan" in text_of(locked.get("spectator", "board"))
    assert "The GM is looking at your plan" in text_of(locked.get("player", "board"))


def test_a_locked_plan_cannot_be_changed_in_any_way(locked):
    (raid,) = locked.plan(Role.GM)
    for add, remove in (([WrittenOrder("informers", "ape")], []), ([], [raid])):
        assert change(locked, add, remove, role="gm").json()["code"] == "locked"
    assert locked.plan(Role.GM) == [raid]
    assert not script(locked.get("gm", "board"), "plan")["open"]


def test_correcting_capacity_drops_no_order_from_a_locked_plan(locked):
    set_capacity(locked, 1)
    assert "illegal" not in plan(locked, "gm")["lines"][0]
    resistance_ready(locked)
    assert locked.happenings(WatchersSealed)[0].orders == (WatcherOrder("raid", "reptile"),)


def test_a_plan_with_an_order_that_a_correction_could_revive_cannot_be_locked(planning):
    planning.watch("raid", "reptile")
    set_capacity(planning, 1)
    lock(planning)
    assert not planning.happenings(WatchersLocked)


def test_drafted_orders_stay_secret_until_a_player_agrees(planning):
    planning.order("assault", "dog", "reptile-1", note="Through the drain")
    act(planning, "player", "show-plan")
    assert not gm_reads(planning, "Through the drain")
    lock(planning)
    assert not gm_reads(planning, "Through the drain")
    take_down(planning, [], planning.plan())
    resistance_ready(planning)
    assert (planning.round.phase, planning.round.operations.count()) == (Phase.PLANNING, 1)
    assert "Show the GM our plan" in text_of(planning.get("player", "board"))
    act(planning, "player", "show-plan")
    assert gm_reads(planning, "Through the drain")


def test_a_players_edit_reaches_the_gms_page_only_while_the_plan_is_shown(planning):
    def gm_notices(*order):
        before = planning.campaign.gm_revision
        planning.order(*order)
        return planning.campaign.gm_revision != before

    lock(planning)
    assert gm_notices("purge", "ape", "players")
    act(planning, "gm", "unlock-watchers")
    assert not gm_notices("purge", "dog", "reptile-1")


def test_the_gm_cannot_mark_ready_a_plan_that_has_just_changed(locked):
    locked.order("purge", "ape", "players")
    act(locked, "gm", "spoken-ready", version=0)
    locked.work()
    assert locked.round.phase == Phase.PLANNING


def test_a_logged_undo_unlocks_and_marks_the_round(locked):
    take_down(locked)
    for _ in range(2):
        act(locked, "gm", "unlock-watchers")
    (undone,) = locked.happenings(Undone)
    assert undone.plans_seen
    assert "Undone: the lock" in text_of(locked.get("player", "board"))
    locked.watch("informers", "ape")
    locked.order("purge", "ape", "reptile-1", note="A second thought")
    assert not gm_reads(locked, "A second thought")
    lock(locked)
    assert not gm_reads(locked, "A second thought")


def test_undoing_the_lock_keeps_corrections_made_since(locked):
    set_capacity(locked, 77)
    act(locked, "gm", "unlock-watchers")
    assert locked.happenings(CapacityCorrected) and locked.capacity == 77


def test_undoing_the_seal_leaves_the_lock(locked):
    resistance_ready(locked)
    for _ in range(2):
        undo(locked.gm, "phase", locked.campaign.step)
    with pytest.raises(Refused, match="locked"):
        locked.watch("informers", "ape")


def test_undoing_the_whole_round_is_no_quiet_way_round_the_lock(locked):
    assert undo(locked.gm, "round", locked.campaign.step).plans_seen


def test_the_lock_lasts_one_round(locked):
    locked.play_round()
    locked.roll_unrest()
    locked.watch("informers", "ape")
    locked.order("purge", "ape", "players", note="Next time")
    assert not gm_reads(locked, "Next time")


def test_a_log_with_an_undone_lock_and_typed_dice_verifies(locked):
    set_capacity(locked, 90)
    set_capacity(locked, 100)
    act(locked, "gm", "unlock-watchers")
    lock(locked)
    take_down(locked)
    set_capacity(locked, 1)
    resistance_ready(locked)
    locked.play_round()
    choose_real_dice(locked.gm, RealDice.UNREST)
    faces = {f"unrest/{tribe}": [6] for tribe in locked.position.tribes}
    ask_for_phase(locked.pia, Phase.INSURGENCY, locked.campaign.step, faces)
    locked.work()
    out = StringIO()
    call_command("verify", str(locked.id), stdout=out)
    assert "undone: 2" in out.getvalue()
