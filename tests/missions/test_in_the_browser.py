"""A mission with each kit, from turning it on to the round's report, with Pia on her phone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from playwright.sync_api import expect

from operations.features.missions import services
from tests.support.browser import PHONE
from tests.support.browsing import open_as, require_fit_and_accessible
from tests.support.cast import Table

from .playing import act, meet_vixen, set_the_scene, state, to_the_mission, with_dice


def press(page, label):
    page.locator("#table .button").get_by_text(label, exact=True).first.click()


def settle(page, do):
    """Do something that redraws the table, and wait for the new one."""
    page.evaluate("document.getElementById('table').dataset.old = ''")
    do()
    expect(page.locator("#table:not([data-old], .htmx-settling, .htmx-added)")).to_be_visible()


def tap(page, label):
    settle(page, lambda: press(page, label))


def confirm(page):
    settle(page, page.locator("#action .primary").click)


def fill(page, fields):
    for label, value in fields.items():
        field = page.locator("#action").get_by_label(label, exact=True)
        if value is True:
            field.check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def do(page, label, fields=None, sheet=False):
    if sheet:
        page.get_by_text("Edit the sheet").click()
    tap(page, label)
    fill(page, fields or {})
    confirm(page)


@pytest.fixture
def begin(browser, workers, new_page, website):
    def with_kit(kit):
        table = to_the_mission(Table())
        greta = open_as("greta", new_page(), website.url + table.url("board"))
        greta.get_by_role("link", name="Go to the mission").click()
        pia = open_as("pia", new_page(viewport=PHONE), website.url + table.url("board"))
        pia.get_by_role("link", name="Go to the mission").click()
        do(greta, "Kits", {kit: True})
        do(pia, "Add a character", {"Name": "Vixen"})
        do(greta, "Add an enemy", {"Start from": "Tin Shepherd"})
        expect(pia.locator(".unit")).to_have_count(2)
        return greta, pia

    return with_kit


def finish(greta, pia, logged):
    require_fit_and_accessible(pia)
    require_fit_and_accessible(greta)
    greta.get_by_label("Success").check()
    greta.get_by_role("button", name="Enter the outcome").click()
    greta.get_by_role("button", name="Publish the report").click()
    pia.get_by_role("link", name="Read the report of round 1").click()
    expect(pia.locator(".round-tale")).to_contain_text("the Rabbits")
    pia.get_by_role("link", name="Chronicle").click()
    expect(pia.locator("#chronicle")).to_contain_text(logged)


def test_a_roll_is_two_taps_and_a_push_one_more(browser, transactional_db, new_page, website):
    table = meet_vixen(to_the_mission(Table()))
    greta = open_as("greta", new_page(), website.url + table.url("mission"))
    pia = open_as("pia", new_page(viewport=PHONE), website.url + table.url("mission"))
    pia.get_by_label("Sneak").check()
    expect(pia.locator("#preview")).to_contain_text("60%, or 82% with a push")
    expect(pia.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport()
    tap(pia, "Roll")
    expect(greta.locator(".falling #just-now .base i")).to_have_count(3)
    expect(pia.get_by_role("button", name="Push")).to_be_in_viewport()
    tap(pia, "Push")
    expect(greta.locator("#just-now")).to_contain_text("Vixen pushes")
    greta.locator(".stepper", has=greta.get_by_label("Skill dice", exact=True)).get_by_text("+").click()
    fill(greta, {"Vixen": True})
    tap(greta, "Roll")
    expect(pia.locator("#just-now .skill i")).to_have_count(1)
    expect(pia.locator("#just-now")).to_contain_text("The next roll of Vixen is opposed by greta")
    require_fit_and_accessible(pia)


def test_real_dice_keep_the_gear_the_call_and_the_secret_and_are_never_typed_in_for_you(
    browser, transactional_db, new_page, website
):
    table = meet_vixen(to_the_mission(Table()))
    for seat in (table.gm, table.pia):
        services.choose_dice(seat, real=True)
    greta = open_as("greta", new_page(), website.url + table.url("mission"))
    pia = open_as("pia", new_page(viewport=PHONE), website.url + table.url("mission"))
    tap(greta, "In secret")
    fill(greta, {"Base dice (3d6)": "666"})
    tap(greta, "Roll in secret")
    assert state(table).log[-1].secret
    fill(greta, {"Vixen": True})
    confirm(greta)
    fill(greta, {"Base dice (3d6)": "622"})
    confirm(greta)
    expect(pia.locator("#just-now")).to_contain_text("needs 2 sixes")
    for successes in ("1 success", "2 successes"):
        pia.get_by_label("Sneak").check()
        pia.get_by_label("Knife").check()
        confirm(pia)
        fill(pia, {"Base dice (3d6)": "222", "Skill dice (2d6)": "22", "Gear dice (2d6)": "66"})
        confirm(pia)
        expect(pia.locator("#just-now")).to_contain_text(f"Sneak with Knife: {successes}")
        expect(pia.get_by_label("No gear")).to_be_checked()
        tap(pia, "Push")
        expect(pia.get_by_label("Base dice (3d6)")).to_be_empty()
        fill(pia, {"Base dice (3d6)": "333"})
        tap(pia, "Cancel")


def test_a_call_changes_the_odds_and_not_the_choices_and_a_change_of_mind_needs_no_spare_dice(
    browser, transactional_db, new_page, website
):
    table = meet_vixen(to_the_mission(Table()))
    services.choose_dice(table.pia, real=True)
    pia = open_as("pia", new_page(viewport=PHONE), website.url + table.url("mission"))
    pia.get_by_label("Sneak").check()
    pia.get_by_label("Knife").check()
    expect(pia.locator("#preview")).to_contain_text("72%")
    act(table, "gm", "quick-pool", opposes="u1", **with_dice(base_1="622"))
    expect(pia.locator("#preview")).to_contain_text("33%")
    confirm(pia)
    expect(pia.get_by_label("Gear dice (2d6)")).to_be_visible()
    pia.get_by_label("Shoot").check()
    pia.get_by_label("No gear").check()
    fill(pia, {"Base dice (3d6)": "666"})
    confirm(pia)
    expect(pia.locator("#just-now")).to_contain_text("Vixen rolls Shoot: 2 successes")


def test_a_mission_with_checks_and_mech_combat(begin):
    greta, pia = begin("Checks and mech combat")
    do(pia, "Weapon", {"Name": "Rail gun", "Damage": "d6+12"}, sheet=True)
    tap(pia, "Skill check")
    fill(pia, {"The goal": "Cut the wire", "Accuracy": 1})
    expect(pia.locator("#preview")).to_contain_text("29/40")
    require_fit_and_accessible(pia)
    confirm(pia)
    expect(greta.locator("#log")).to_contain_text("Cut the wire")

    tap(greta, "Start an encounter")
    settle(pia, pia.get_by_role("button", name="Type in real dice").click)
    tap(pia, "Begin the turn")
    do(pia, "Skirmish", {"Distance": 4})
    fill(pia, {"The roll (1d20)": 14, "Damage, if it hits (1d6)": 3})
    confirm(pia)
    expect(pia.locator("#editing")).to_contain_text("A turn has one full action or two quick ones")
    tap(greta, "Take the hit")
    expect(greta.locator("#just-now")).to_contain_text("Less 1 Armor: 14.")
    expect(pia.locator(".unit.destroyed")).to_contain_text("Tin Shepherd")
    tap(pia, "End the turn")
    finish(greta, pia, "Tin Shepherd is destroyed.")


def test_a_mission_with_concealment(begin):
    greta, pia = begin("Concealment")
    do(greta, "Light and weather", {"Light": "Night"})
    do(pia, "Concealment traits", {"Stealth": 2}, sheet=True)
    do(pia, "Hide in terrain")
    expect(greta.locator(".unit", has_text="Vixen")).to_contain_text("Hidden token")
    tap(greta, "Look at a target")
    fill(greta, {"Terrain points": 2})
    expect(greta.locator("#preview tfoot td")).to_have_text("8")
    tap(greta, "Close")
    do(greta, "Use the searchlight", {"Vixen": True})
    tap(greta, "Look at a target")
    fill(greta, {"Terrain points": 2})
    expect(greta.locator("#preview tfoot td")).to_have_text("6")
    expect(pia.locator(".unit", has_text="Vixen")).to_contain_text("Lit by a searchlight")
    tap(greta, "End the combat round")
    expect(pia.locator(".unit", has_text="Vixen")).not_to_contain_text("Lit")
    finish(greta, pia, "Vixen is lit.")


def test_a_mission_with_armour(begin):
    greta, pia = begin("Armour")
    do(pia, "Change armour", {"Armour": "Chainmail (7/15, 4)"}, sheet=True)
    tap(pia, "Take a hit on the armour")
    fill(pia, {"Damage": 16})
    expect(pia.locator("#preview")).to_contain_text("With a slot it would be 2.")
    fill(pia, {"Mark a slot": True})
    confirm(pia)
    expect(greta.locator(".unit", has_text="Vixen")).to_contain_text("Hit Points marked 2 · Free slots 3")
    do(pia, "Repair on a rest", {"Long rest": True})
    expect(greta.locator(".unit", has_text="Vixen")).to_contain_text("Free slots 4")
    tap(greta, "Undo the last step")
    expect(pia.locator(".unit", has_text="Vixen")).to_contain_text("Free slots 3")
    finish(greta, pia, "16 against 8/16 is Severe.")


def test_a_calculator_answers_as_one_types_and_keeps_it_in_the_address(
    browser, transactional_db, new_page, website
):
    page = open_as("otto", new_page(viewport=PHONE), f"{website.url}/kits/check/")
    page.get_by_label("Accuracy").fill("2")
    expect(page.locator("output")).to_have_text("557/720")
    page.reload()
    expect(page.locator("output")).to_have_text("557/720")
    page.goto(f"{website.url}/kits/concealment/?lit=on&storm=on")
    page.get_by_label("Fired an MB weapon").check()
    expect(page.locator("output")).to_be_in_viewport()


def test_blows_that_land_at_the_same_moment_all_count(transactional_db):
    table = set_the_scene(to_the_mission(Table()))

    def strike(number):
        try:
            services.act(
                [table.gm, table.pia][number % 2], "harm", "u1", {"amount": 1, "harm": "energy"}, 100 + number
            )
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(strike, range(8)))
    assert state(table).sheet("u1").mech.hp == 2


def test_a_calculator_drops_its_answer_for_a_value_out_of_range(browser, transactional_db, new_page, website):
    page = open_as("otto", new_page(viewport=PHONE), f"{website.url}/kits/check/")
    expect(page.locator("output")).to_be_visible()
    page.get_by_label("Accuracy").fill("999")
    expect(page.locator("#answer")).to_contain_text("Accuracy: ")
    expect(page.locator("output")).to_have_count(0)
