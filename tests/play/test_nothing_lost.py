"""What is typed outlasts a reload, Back, a change of language, a lost connection and an expired sign-in."""

from base64 import urlsafe_b64decode
from urllib.parse import urljoin

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from operations.features.setting_up.houserules.reading.rulesets import draft_ruleset
from tests.support.cast import PASSWORD
from tests.support.playing import LAPTOP, button, expect_plan, tap


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    tap(page, "Sign in")


def require_locked(page, secret):
    page.wait_for_load_state()
    stored = [kept.split(" ", 1)[1] for kept in page.evaluate("Object.values(localStorage)")]
    assert stored and not any(text.startswith("open ") for text in stored)
    assert not any(secret in text or secret.encode() in urlsafe_b64decode(text) for text in stored)


def go_away_and_back(page):
    page.locator("#bar").get_by_role("link", name="Campaign").click()
    page.go_back()


def switch_language(page):
    with page.expect_navigation():
        tap(page, "DE")


INTERRUPTIONS = [lambda page: page.reload(), go_away_and_back, switch_language]


@pytest.mark.parametrize("where", ["note", "story", "rules"])
def test_what_is_typed_outlasts_a_reload_back_and_a_change_of_language(valley, visit, where):
    valley.order("purge", "cat", "players")
    who, url, field = {
        "note": ("pia", valley.url("board"), "#note"),
        "story": ("pia", valley.url("add-story", 1), "#story-form textarea"),
        "rules": ("greta", valley.url("rules-numbers"), "[name=members_per_cell]"),
    }[where]
    page = visit(who, url, viewport=LAPTOP)
    if where == "note":
        tap(page, "Purge · Cat")
    for typed, interrupt in enumerate(INTERRUPTIONS, 71):
        page.locator(field).fill(str(typed))
        interrupt(page)
        expect(page.locator(field)).to_have_value(str(typed))


def test_a_draft_goes_once_it_is_saved_or_discarded(valley, visit):
    page = visit("pia", valley.url("add-story", 1))
    for ending in ("Save the story", "Discard"):
        page.locator("textarea").fill("We ran")
        page.reload()
        expect(page.locator(".draft-notice")).to_be_visible()
        tap(page, ending)
        page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('draft:'))")
        page.goto(valley.url("add-story", 1))
        expect(page.locator("textarea")).to_have_value("")


def test_a_refresh_leaves_the_receipt_to_the_tab_that_sent_the_form(valley, pia):
    pia.evaluate("document.cookie = 'saved_draft=of_another_tab; path=/'")
    valley.order("purge", "cat", "players")
    expect_plan(pia, "Purge · Cat")
    assert "saved_draft" in pia.evaluate("document.cookie")
    pia.reload()
    pia.wait_for_function("() => !document.cookie.includes('saved_draft')")


def test_orders_given_without_a_connection_arrive_later_even_after_a_reload(valley, pia):
    pia.route("**/plan/change/", lambda route: route.abort())
    tap(pia, "Rabbit", "Sabotage", "Dog", "Purge", "I am ready")
    expect(pia.locator("#lines > .pending")).to_have_count(2)
    expect(pia.locator("[data-note=failed]")).to_be_visible()
    pia.reload()
    expect(pia.locator("#lines > .pending")).to_have_count(2)
    assert valley.plan() == [] and not valley.campaign.seats.filter(ready=True)
    pia.unroute("**/plan/change/")
    expect_plan(pia, "Sabotage · Rabbit", "Purge · Dog")
    assert len(valley.plan()) == 2


def test_the_note_of_a_lost_connection_covers_no_other_message(valley, pia):
    tap(pia, "Rabbit", "Sabotage")
    expect_plan(pia, "Sabotage · Rabbit")
    pia.context.set_offline(True)
    note, toast = pia.locator("[data-note=offline]"), pia.locator("#toasts .notice")
    expect(note).to_be_visible()
    pia.locator("#clear").dispatch_event("click")
    expect(toast).to_be_in_viewport(ratio=1)
    assert toast.bounding_box()["y"] + toast.bounding_box()["height"] <= note.bounding_box()["y"]


@pytest.mark.parametrize("cookies_too", [False, True])
def test_an_order_tapped_while_signed_out_is_given_after_signing_in(valley, pia, cookies_too):
    tap(pia, "Rabbit")
    Session.objects.all().delete()
    if cookies_too:
        pia.context.clear_cookies()
    tap(pia, "Sabotage")
    sign_in(pia, "pia")
    expect_plan(pia, "Sabotage · Rabbit")


@pytest.mark.parametrize("name", ["greta", "paul"])
def test_a_page_left_open_does_not_act_for_whoever_signs_in_next(valley, pia, name):
    tab = pia.context.new_page()
    tab.goto(urljoin(pia.url, "/"))
    tap(tab, "Sign out")
    tab.goto(urljoin(pia.url, "/accounts/login/"))
    sign_in(tab, name)
    expect(button(tab, "Sign out")).to_be_visible()
    with pia.expect_response(lambda response: response.request.method == "POST") as answer:
        button(pia, "I am ready").dispatch_event("click")
    assert answer.value.status == 403 and not valley.campaign.seats.filter(ready=True)


def test_a_form_sent_while_signed_out_comes_back_filled_in_for_its_writer_alone(valley, visit):
    page = visit("greta", valley.url("rules-add-tribe"), viewport=LAPTOP)
    page.locator("[name=name]").fill("Moose")
    Session.objects.all().delete()
    page.locator("form:has([name=name]) .button.primary").first.click()
    expect(page.get_by_label("Password")).to_be_visible()
    require_locked(page, "Moose")
    sign_in(page, "greta")
    expect(page.locator("[name=name]")).to_have_value("Moose")
    assert draft_ruleset(valley.campaign) is None


def test_the_next_account_at_the_laptop_gets_no_draft_and_destroys_none(valley, visit):
    page = visit("pia", valley.url("add-story", 1), viewport=LAPTOP)
    page.locator("textarea").fill("Our secret")
    for name, shown in (("greta", ""), ("pia", "Our secret")):
        tap(page, "Sign out")
        expect(page.get_by_label("Password")).to_be_visible()
        require_locked(page, "Our secret")
        sign_in(page, name)
        expect(button(page, "Sign out")).to_be_visible()
        page.goto(valley.url("add-story", 1))
        expect(page.locator("textarea")).to_have_value(shown)


def test_an_invalid_value_opens_its_fold(valley, visit):
    page = visit("greta", "/")
    page.get_by_label("Name of the campaign").fill("Another")
    fold = page.get_by_text("Choose the Watchers' Capacity yourself")
    fold.click()
    page.get_by_label("Private full Capacity").fill("0")
    fold.click()
    tap(page, "Start as GM")
    expect(page.get_by_label("Private full Capacity")).to_be_focused()


def test_a_removed_player_is_told_on_the_open_page(valley, pia):
    valley.post("gm", "remove-seat", valley.pia.number)
    expect(pia.locator("[data-note=stopped]")).to_contain_text("You have been removed")
