"""A stranger's first minutes on a phone."""

import re

from playwright.sync_api import expect

from operations.play.leading import share_out
from operations.play.real_dice import choose_real_dice
from operations.play.requests import ask_for_phase
from tests.support.browsing import open_as, require_fit_and_accessible, tab_to
from tests.support.cast import Table
from tests.support.playing import SHORT_PHONE, expect_plan, tap
from tests.team.support import team_of
from tribes.models import Account, RealDice


def newcomer(new_page, website, table, **options):
    Account.objects.filter(username="pia").update(was_welcomed=False, wants_tips=True)
    return open_as("pia", new_page(base_url=website.url, viewport=SHORT_PHONE, **options), table.url("board"))


def test_a_german_stranger_learns_the_goal_gives_an_order_and_finds_out_why_a_cell_was_lost(
    browser, new_page, website
):
    table = Table()
    table.roll_unrest()
    pia = newcomer(new_page, website, table, locale="de-DE")
    tip, explanation = pia.locator("#tip"), pia.locator("#explanation")
    require_fit_and_accessible(pia)
    pia.locator("#who .onward").click()
    expect(pia.get_by_text("Der Widerstand gewinnt")).to_be_in_viewport()
    pia.locator("#want .onward").press("Enter")
    pia.get_by_role("button", name="Zum Spiel").press("Enter")
    expect(tip).to_contain_text("Tippe auf der Karte auf „Kaninchen“, dann auf „Rekrutierung“")
    expect(tip).to_be_in_viewport(ratio=1)
    pia.reload()
    expect(pia.locator("#welcome")).to_have_count(0)

    pia.locator(".spot.advised").click()
    expect(tip).to_have_text(re.compile("^Tippe auf „Rekrutierung“.* Die eigene Zelle ist sicher.$"))
    expect(pia.locator(".offer").last).to_be_in_viewport(ratio=1)
    pia.locator("#pane-facts").get_by_text("Trotzig: +1 Erfolgswürfel").click()
    expect(explanation).to_contain_text("Das Wort unter dem Aufruhr")
    pia.keyboard.press("Escape")
    tap(pia, "So entstehen die Zahlen")
    expect(explanation).to_contain_text("6 Rekrutierung +1 Trotzig = 7 Würfel")
    pia.keyboard.press("Escape")
    tap(pia, "Rekrutierung")
    expect_plan(pia, "Rekrutierung · Kaninchen")
    pia.get_by_role("link", name="Legende").click()
    expect(explanation).to_contain_text("Die große Zahl ist sein Aufruhr")
    require_fit_and_accessible(pia)
    pia.keyboard.press("Escape")

    table.order("reconnaissance", "dog", "reptile-1")
    table.change(table.pia, remove=[order for order in table.plan() if "players" in order.cells])
    choose_real_dice(table.gm, RealDice.ALL)
    table.call_time()
    faces = {"reptile-1/success": [2] * 6, "reptile-1/danger/reptile-1": [1, 4]}
    ask_for_phase(table.gm, "execution", table.campaign.step, faces)
    table.work()
    table.keep_records(watched=False)
    pia.get_by_role("link", name="Ansehen").click()
    for part in (".beat .fallen", ".beat .dice.success", ".beat .dice.danger"):
        expect(pia.locator(part)).to_be_in_viewport(ratio=1)
    pia.get_by_role("button", name="Auslassen").press("Enter")
    pia.get_by_role("link", name="Warum?").click()
    expect(explanation).to_contain_text("Ein Gefahrenwürfel zeigte eine 1. Die Würfel: 2 für die Entfernung.")


def test_the_tip_follows_what_teammates_have_done(browser, new_page, website):
    table = Table(leaders=True)
    share_out(table.pia)
    table.roll_unrest()
    [own], [theirs] = (team_of(table, seat).own_cells for seat in (table.pia, table.paul))
    pia = newcomer(new_page, website, table)
    tip = pia.locator("#tip")
    tap(pia, "Skip")
    pia.locator(f"#cell-{theirs}").click()
    expect(tip).to_contain_text("paul leads")
    pia.locator(f"#cell-{own}").click()
    table.order("reconnaissance", "dog", own, by=table.paul)
    expect(tip).to_contain_text("This proposes your mission")
    table.order("sabotage", "ape", "players", by=table.paul)
    expect(tip).to_contain_text("A mission has been proposed")
    pia.locator(".proposal").click()
    expect(tip).to_contain_text("Others lead the remaining cells. When you are done, press “My part is done”")
    table.order("reconnaissance", "cat", theirs, by=table.paul)
    expect(tip).to_contain_text("Others have given every cell an order")
    expect(pia.locator("#legend")).to_be_visible()
    tap(pia, "My part is done")
    expect(tip).to_contain_text("You are ready")
    tap(pia, "No more tips")
    expect(pia.locator("#coach")).to_be_hidden()


def test_a_gm_is_told_when_the_squads_are_out_and_reaches_a_term_by_keyboard(browser, new_page, website):
    table = Table()
    table.roll_unrest()
    Account.objects.update(wants_tips=True)
    gm = open_as("greta", new_page(base_url=website.url, viewport=SHORT_PHONE), table.url("board"))
    expect(gm.locator("#tip")).to_contain_text("You run the Watchers")
    gm.locator("#legend").focus()
    tab_to(gm, gm.locator("#squads-left [data-term=capacity]"))
    gm.keyboard.press("Enter")
    expect(gm.locator("#explanation")).to_contain_text("The Watchers' strength")
    gm.keyboard.press("Escape")
    for order in (("raid", "dog"), ("abductions", "ape")):
        table.watch(*order)
    expect(gm.locator("#tip")).to_contain_text("Your squads are out")
    expect(gm.locator("#prompt")).to_contain_text("Too few squads are left")


def test_without_scripts_the_cards_turn_and_close_and_the_legend_opens(browser, new_page, website):
    pia = newcomer(new_page, website, Table(), java_script_enabled=False)
    pia.locator("#who .onward").click()
    expect(pia.get_by_text("Free the valley")).to_be_in_viewport()
    tap(pia, "Skip")
    expect(pia.locator("#welcome")).to_have_count(0)
    pia.get_by_role("link", name="Legend").click()
    pia.get_by_role("link", name="Mood").click()
    expect(pia.get_by_text("The word under a tribe's Insurgency")).to_be_visible()
