from msgspec.structs import replace
from playwright.sync_api import expect

from operations.models.orders import WrittenOrder
from tests.planning.sheets import correct, set_tribe
from tests.support.browsing import require_fit_and_accessible
from tests.support.playing import LAPTOP, button, expect_plan, tap
from tests.tabletop.large import large_table, plan_for_all
from tribes.models import Role


def test_two_taps_give_an_order_and_the_next_cell_comes_to_hand(valley, pia):
    set_tribe(valley, "dog", insurgency=50)
    expect(button(pia, "Dog: Insurgency 50")).to_be_visible()
    pia.evaluate("document.body.dataset.same = 'page'")
    tap(pia, "Rabbit", "Sabotage")
    expect(button(pia, "Thistle")).to_have_attribute("aria-pressed", "true")
    expect(button(pia, "Dog")).to_have_accessible_description("+1 danger")
    tap(pia, "Dog")
    expect(button(pia, "Sabotage")).to_contain_text("52% success, 42% risk")
    require_fit_and_accessible(pia)
    tap(pia, "Purge", "Dog", "Join Purge", "I am ready")
    expect(button(pia, "Not ready after all")).to_be_visible()
    assert valley.plan() == [
        WrittenOrder("sabotage", "rabbit", ("players",)),
        WrittenOrder("purge", "dog", ("badger-1", "reptile-1")),
    ]
    signs = [use.get_attribute("href").partition("#")[2] for use in pia.locator("#marks .token use").all()]
    assert sorted(signs) == ["bomb", "broom"]
    assert pia.evaluate("[document.body.dataset.same, document.documentElement.scrollHeight]") == [
        "page",
        844,
    ]


def test_an_open_order_is_moved_noted_given_the_bonus_and_split_and_each_step_is_taken_back(valley, pia):
    correct(valley, disinformation=True)
    other = valley.order("assault", "ape", "players", disinformation=True)
    first = valley.order("purge", "cat", "badger-1", "reptile-1")
    tap(pia, "Purge · Cat", "Use the Disinformation bonus")
    expect(pia.locator("#order-facts")).to_contain_text("+2 Disinformation")
    require_fit_and_accessible(pia)
    pia.get_by_label("Note").fill("<i>At dusk</i>")
    tap(pia, "Ember ✕", "Move", "Rat", "Sabotage")
    expect_plan(pia, "Assault · Ape", "Sabotage · Rat")
    expect(pia.locator("#lines")).to_contain_text("<i>At dusk</i>")
    changed = WrittenOrder("sabotage", "rat", ("badger-1",), disinformation=True, note="<i>At dusk</i>")
    assert valley.plan() == [replace(other, disinformation=False), changed]
    tap(pia, "Sabotage · Rat", "Remove")
    tap(pia, *["Take back the last change"] * 5)
    expect_plan(pia, "Assault · Ape", "Purge · Cat")
    assert valley.plan() == [other, first]


def test_a_teammates_orders_take_and_free_choices_in_an_open_sheet(valley, pia):
    tap(pia, "Ape")
    offer = button(pia, "Disinformation")
    theirs = valley.order("disinformation", "ape", "reptile-1", by=valley.paul)
    expect(offer).to_have_attribute("aria-disabled", "true")
    expect(button(pia, "Join Disinformation")).to_be_visible()
    valley.change(valley.paul, remove=[theirs])
    expect(offer).to_be_enabled()
    mine = valley.order("purge", "cat", "players", by=valley.paul)
    expect(pia.locator("#pane-news")).to_contain_text("has just been given an order")
    valley.change(valley.paul, remove=[mine])
    offer.click()
    expect_plan(pia, "Disinformation · Ape")


def test_a_note_in_the_writing_outlasts_a_teammates_change_and_even_the_removal_of_its_order(valley, pia):
    order = valley.order("purge", "cat", "badger-1", by=valley.paul)
    expect(pia.locator("#lines")).to_contain_text("(paul)")
    tap(pia, "Purge · Cat")
    pia.get_by_label("Note").press_sequentially("By the weir")
    moved = replace(order, habitat="rat", note="Quietly")
    valley.change(valley.paul, [moved], [order])
    expect(pia.locator("#pane-news")).to_contain_text("Quietly")
    valley.change(valley.paul, remove=[moved])
    tap(pia, "Put it back", "Close")
    expect_plan(pia, "Purge · Rat")
    assert valley.plan()[0].note == "By the weir"


def test_a_suggestion_shows_on_the_map_before_it_is_taken_and_last_round_can_be_repeated(valley, pia):
    tap(pia, "Suggest")
    expect(pia.locator("#marks .suggested").first).to_be_visible()
    with pia.expect_response("**/suggest/") as question:
        pia.get_by_label("Aim").select_option("stir")
    require_fit_and_accessible(pia)
    assert valley.plan() == []
    with pia.expect_request("**/change/") as change:
        tap(pia, "Put it in the plan", "On average")
    assert "x-question" in question.value.request.headers and "x-question" not in change.value.headers
    expect(pia.get_by_text("Reaching the next mood")).to_be_visible()
    tap(pia, "Close", "Clear the plan", "Reptile", "Reconnaissance")
    expect_plan(pia, "Reconnaissance · Reptile")
    valley.play_round(watched=False)
    valley.roll_unrest()
    tap(pia, "Skip", "Repeat last round")
    expect_plan(pia, "Reconnaissance · Reptile")


def test_on_a_laptop_cells_and_orders_are_dragged_with_the_map_and_ready_in_view(valley, visit):
    page = visit("pia", valley.url("board"), viewport=LAPTOP)
    for whole in (page.locator("#map"), button(page, "I am ready")):
        expect(whole).to_be_in_viewport(ratio=1)
    button(page, "Ember").drag_to(button(page, "Bear"))
    tap(page, "Assault")
    expect_plan(page, "Assault · Bear")
    button(page, "Assault · Bear").drag_to(button(page, "Cat"))
    tap(page, "Assault")
    expect_plan(page, "Assault · Cat")
    assert valley.plan()[0].cells == ("reptile-1",)


def test_the_gm_plans_the_same_way_with_the_squads_in_view_and_can_hide_it_all(valley, visit):
    page = visit("greta", valley.url("board"), viewport=LAPTOP)
    tap(page, "Ape", "Raid")
    expect(page.locator("#squads")).to_contain_text("Ground left 2/5")
    tap(page, "Dog")
    expect(button(page, "Repairs")).to_contain_text("Too few squads left")
    require_fit_and_accessible(page)
    tap(page, "Patrol", "Ape", "Move", "Cat", "Repairs")
    expect_plan(page, "Repairs · Cat", "Patrol · Dog")
    assert [order.habitat for order in valley.plan(Role.GM)] == ["cat", "dog"]
    tap(page, "Hide secrets")
    expect(page.locator("#marks .token:visible, #lines:visible, #squads:visible")).to_have_count(0)


def test_with_no_cell_in_hand_a_habitat_shows_its_tribe(valley, visit):
    page = visit("sam", valley.url("board"))
    tap(page, "Badger")
    expect(page.locator("#tribe-badger")).to_contain_text("Thistle")
    expect(page.locator("#tribe-badger")).to_be_visible()
    require_fit_and_accessible(page)


def test_fifty_tribes_and_five_hundred_cells_fit_a_phone(browser, transactional_db, visit):
    table = large_table(50)
    table.roll_unrest()
    plan_for_all(table)
    page = visit("pia", table.url("board"))
    expect(page.locator("#marks .token")).to_have_count(50)
    page.get_by_label("Find a cell").fill("clan 37")
    expect(page.locator("#cells .cell")).to_have_count(10)
    page.locator("#cells .cell").first.click()
    tap(page, "Clan 12:")
    page.locator("#offer-assault").click()
    expect(page.locator("#lines > :not(.pending)", has_text="Assault · Clan 12")).to_have_count(1)
    assert page.locator("#spot-clan-12").bounding_box()["height"] >= 44
    tap(page, "Whole map")
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollHeight") == 844


def test_without_scripts_a_plain_form_plays_the_round(valley, visit):
    page = visit("pia", valley.url("board"), java_script_enabled=False)
    page.locator("#plain").get_by_label("Thistle").check()
    page.get_by_label("Habitat", exact=True).select_option("rat")
    page.get_by_label("Operation").select_option("purge")
    tap(page, "Add the order", "I am ready")
    expect(button(page, "Not ready after all")).to_be_visible()
    valley.play_round(watched=False)
    page.reload()
    page.get_by_role("link", name="Watch").click()
    expect(page.get_by_role("heading", name="Purge · Rat")).to_be_visible()
