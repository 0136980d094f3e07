import gzip

import pytest
from playwright.sync_api import expect

from tests.support.browsing import require_fit_and_accessible

PAPER = "getComputedStyle(document.documentElement).getPropertyValue('--paper').trim()"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("path", "width"), [("/sample/", 360), ("/sample/", 1280), ("/crowd/50/", 360), ("/no/", 360)]
)
def test_every_part_is_accessible_and_fits_the_screen(tab, scheme, path, width):
    tab.emulate_media(color_scheme=scheme)
    tab.set_viewport_size({"width": width, "height": 800})
    tab.goto(path)
    require_fit_and_accessible(tab)


def test_controls_are_large_enough_for_a_thumb(tab):
    tab.goto("/sample/")
    controls = tab.locator(
        ".button:not(.small), .masthead-item, .subtabs a, summary, select, label:has(input)"
    )
    assert min(control.bounding_box()["height"] for control in controls.all()) >= 44


def test_a_page_with_all_that_it_loads_is_under_150_kb(tab):
    responses = []
    tab.on("response", lambda response: responses.append(response))
    tab.goto("/sample/")
    assert all(response.ok for response in responses)
    assert 20_000 < sum(len(gzip.compress(response.body())) for response in responses) < 150_000


def test_the_theme_follows_the_system_until_one_is_chosen(tab):
    tab.goto("/sample/")
    light = tab.evaluate(PAPER)
    tab.emulate_media(color_scheme="dark")
    assert tab.evaluate(PAPER) != light
    tab.get_by_role("button", name="Dark theme", pressed=True).click()
    tab.reload()
    assert tab.evaluate(PAPER) == light


def test_a_shared_screen_shows_no_secret_even_after_a_reload(tab):
    tab.goto("/sample/")
    expect(tab.get_by_text("End planning")).to_be_visible()
    tab.get_by_text("Share screen").click()
    tab.reload()
    expect(tab.get_by_text("End planning")).to_be_hidden()
    expect(tab.locator("span.secret")).to_have_css("font-size", "0px")
    expect(tab.get_by_text("GM only").first).to_be_visible()


@pytest.mark.parametrize("plain_http", [False, True])
def test_a_button_copies_with_or_without_the_clipboard_api(tab, plain_http):
    if plain_http:
        tab.add_init_script("delete Navigator.prototype.clipboard")
    tab.goto("/sample/")
    tab.get_by_role("button", name="Copy").click()
    expect(tab.locator("#announcer")).to_have_text("Copied")
    tab.get_by_label("Note").press("ControlOrMeta+v")
    expect(tab.get_by_label("Note")).to_have_value("/join/abc/")


def test_the_language_switch_returns_to_the_same_page(tab):
    tab.goto("/sample/?page=2")
    tab.get_by_role("button", name="Deutsch").click()
    expect(tab.locator("html")).to_have_attribute("lang", "de")
    assert tab.url.endswith("/sample/?page=2")


def test_tabs_hint_at_more_only_while_some_are_out_of_sight(tab):
    tab.goto("/sample/")
    expect(tab.locator(".subtabs")).to_have_class("subtabs has-more")
    tab.set_viewport_size({"width": 1280, "height": 800})
    expect(tab.locator(".subtabs")).to_have_class("subtabs")
