import pytest

from insurgency.rules import DEFAULT_RULESET, review_plan, review_watcher_plan
from operations.features.reveals.services import reveal
from operations.features.warroom.advice import suggest
from operations.features.warroom.services import take_suggestion
from operations.models import Phase
from operations.play.spoken import lock_watchers
from operations.state.scene import Scene
from tests.planning.sheets import correct, orders, submit, words
from tests.support.pages import soup_of, text_of
from tribes.errors import Refused
from tribes.viewers import Viewer


def advice(table, role="player", **wishes):
    return table.post(role, "suggest-plan", **wishes)


def take(page):
    return submit(page, "#take", take=soup_of(page).select_one("[name=take]")["value"])


def pin(table, draft, role="player", pinned="on"):
    return table.post(role, "pin-order", draft.number, round=table.round.number, pinned=pinned)


def deployed(table):
    return [draft.order for draft in table.round.watcher_operations.all()]


def test_a_suggestion_gives_each_order_a_reason_and_changes_nothing(planning):
    page = advice(planning, aim="hurt", appetite="bold")
    cards = soup_of(page).select("#suggestion .order")
    assert cards and all(card.select_one(".order-reason").text.endswith(".") for card in cards)
    assert "Capacity from the Watchers" in words(page, ".order-reason")
    assert "What this plan may bring" in text_of(page)
    assert orders(planning) == []


def test_taking_a_suggestion_only_fills_in_the_draft(planning):
    planning.ready(planning.paul, planning.gm)
    take(advice(planning, aim="grow"))
    drafts = list(planning.round.operations.all())
    assert "recruitment" in {draft.type for draft in drafts}
    assert not any(review_plan(DEFAULT_RULESET.rules, planning.position, [d.order for d in drafts]))
    assert planning.round.phase == Phase.PLANNING
    assert [seat.name for seat in planning.campaign.seats.filter(ready=True)] == ["greta"]
    assert "pia" in words(planning.get("player", "plan"), ".order footer")


def test_pinned_orders_stay_and_the_others_are_named_before_they_go(planning):
    kept = planning.order("assault", "dog", "reptile-1", note="For my brother")
    planning.order("assault", "cat", "badger-1")
    pin(planning, kept)
    page = advice(planning)
    assert "Assault Dog" in words(page, "#kept") and "Assault Cat" in words(page, "#replaced")
    take(page)
    assert [order for order in orders(planning) if order[0] == "assault"] == [("assault", "dog", "reptile-1")]
    assert planning.round.operations.get(pinned=True).note == "For my brother"
    # The numbers of the new orders are never given out again.
    planning.round.operations.filter(pinned=True).delete()
    assert planning.order("purge", "dog", "reptile-1").number == planning.round.plan_revision


def test_a_pin_comes_off_again_and_leaves_readiness_alone(planning):
    draft = planning.order("assault", "dog", "reptile-1")
    planning.ready(planning.paul)
    pin(planning, draft)
    assert "Pinned" in words(planning.get("player", "plan"), ".order [aria-pressed=true]")
    pin(planning, draft, pinned="")
    assert not planning.round.operations.get().pinned
    assert planning.campaign.seats.get(ready=True) == planning.paul


def test_a_pin_is_news_for_its_own_side_only(planning):
    ours, theirs = planning.order("purge", "dog", "players"), planning.watch("patrol", "dog")
    assert ours.number == theirs.number
    before = planning.campaign
    pin(planning, theirs, "gm")
    after = planning.campaign
    assert not planning.round.operations.get().pinned and planning.round.watcher_operations.get().pinned
    assert (after.public_revision, after.players_revision) == (
        before.public_revision,
        before.players_revision,
    )
    assert after.gm_revision > before.gm_revision


def test_an_order_that_the_advisor_would_give_too_keeps_its_note(planning):
    take(advice(planning))
    first, *others = planning.round.operations.all()
    planning.round.operations.filter(pk=first.pk).update(note="Agreed")
    others[0].delete()
    take(advice(planning))
    assert planning.round.operations.get(note="Agreed").pk == first.pk
    assert planning.round.operations.count() == 1 + len(others)


def test_a_double_click_takes_the_suggestion_once(planning):
    planning.order("assault", "cat", "badger-1")
    page = advice(planning)
    take(page)
    revision = planning.round.plan_revision
    assert take(page).status_code == 302
    assert planning.round.plan_revision == revision


def test_an_order_made_since_the_suggestion_was_read_is_not_replaced_unseen(planning):
    page = advice(planning)
    planning.order("assault", "cat", "badger-1", by=planning.paul)
    refused = take(page)
    assert refused.status_code == 422 and "Assault Cat" in words(refused, "#replaced")
    assert orders(planning) == [("assault", "cat", "badger-1")]
    assert take(refused).status_code == 302


def test_a_change_during_the_search_stops_the_suggestion(planning):
    viewer = Viewer.seated(planning.campaign.seats.get(pk=planning.pia.pk))
    scene = Scene(viewer)
    suggestion = suggest(scene, "balanced", "steady")
    planning.order("assault", "cat", "badger-1", by=planning.paul)
    with pytest.raises(Refused, match="just changed"):
        take_suggestion(viewer, scene, suggestion)


def test_the_advisor_spends_the_bonuses(planning):
    correct(planning, disinformation=True, scouted=("rabbit",))
    reasons = words(advice(planning, aim="hurt"), ".order-reason")
    assert "Disinformation bonus goes here" in reasons and "scouting helps" in reasons


def test_after_the_seal_a_suggestion_is_not_taken(planning):
    page = advice(planning)
    planning.call_time()
    take(page)
    assert "suggestion was not used" in text_of(planning.get("player", "plan"))
    assert orders(planning) == []


def test_an_unknown_aim_is_refused_by_name(planning):
    page = advice(planning, aim="hunt")
    assert page.status_code == 422 and "hunt is not one of the available choices" in text_of(page)


def test_the_gm_gets_a_legal_plan_around_the_pinned_orders(planning):
    pin(planning, planning.watch("informers", "cat"), "gm")
    planning.watch("patrol", "bear")
    page = advice(planning, "gm", aim="pacify")
    assert soup_of(page).select(".secret .order-reason")
    take(page)
    plan = deployed(planning)
    assert (
        plan[0].type == "informers"
        and len(plan) > 1
        and ("patrol", "bear") not in [(o.type, o.habitat) for o in plan]
    )
    rules, watchers = DEFAULT_RULESET.rules, DEFAULT_RULESET.watchers
    assert not any(review_watcher_plan(rules, watchers, planning.position, 100, plan))
    assert orders(planning) == []


def test_the_gm_can_ask_for_less_obvious_plans(planning):
    plans = {words(advice(planning, "gm", variant=variant), ".order header") for variant in range(6)}
    assert len(plans) > 2


def test_a_revealed_habitat_stays_as_it_was_shown_even_if_empty(planning):
    take(advice(planning, "gm"))
    favourite = deployed(planning)[0].habitat
    planning.round.watcher_operations.all().delete()
    planning.watch("informers", "cat")
    for habitat in (favourite, "cat"):
        reveal(planning.gm, f"plan:{habitat}")
    take(advice(planning, "gm"))
    plan = {order.habitat: order.type for order in deployed(planning)}
    assert favourite not in plan and plan["cat"] == "informers"


def test_a_locked_plan_takes_no_advice(planning):
    page = advice(planning, "gm")
    lock_watchers(planning.gm, 1, planning.round.watcher_plan_revision)
    take(page)
    assert deployed(planning) == []
    assert "Suggest a plan" not in text_of(planning.get("gm", "plan"))
