import pytest
from playwright.sync_api import expect

from operations.features.story.chronicle import services
from operations.features.story.chronicle.reading.stories import stories_in
from tests.support.browsing import open_as, require_fit_and_accessible
from tests.support.cast import Table


@pytest.fixture
def table(browser, transactional_db):
    return Table()


def stories(table):
    return [(story.audience, story.text) for story in stories_in(table.campaign.events.all()).values()]


def save(page, text, readers=None):
    page.get_by_role("textbox", name="Story").fill(text)
    if readers:
        page.get_by_label(readers).check()
    with page.expect_navigation():
        page.get_by_role("button", name="Save the story").click()


def test_saving_again_after_back_changes_the_story_and_adds_none(table, new_page, website):
    page = open_as("pia", new_page(), website.url + table.url("add-story", 1))
    save(page, "We strike at dawn", "Everyone")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Edit the story")
    save(page, "We strike at dusk", "Only the Resistance")
    assert stories(table) == [("players", "We strike at dusk")]
    page.go_back()
    page.get_by_role("link", name="Add another story").click()
    save(page, "We rest")
    assert stories(table) == [("players", "We strike at dusk"), ("players", "We rest")]


def test_a_form_that_is_gone_back_to_shows_a_newer_version_before_replacing_it(table, new_page, website):
    key = services.write_story(table.pia, 1, "First").key
    page = open_as("pia", new_page(), website.url + table.url("edit-story", 1, key))
    page.get_by_role("textbox", name="Story").fill("From the old form")
    page.get_by_role("link", name="Cancel").click()
    services.edit_story(table.pia, key, 0, "From the phone", own_side=False)
    page.go_back()
    save(page, "From the old form")
    expect(page.locator("#newer")).to_contain_text("From the phone")
    require_fit_and_accessible(page)
    assert stories(table) == [("all", "From the phone")]
    save(page, "From both")
    assert stories(table) == [("all", "From both")]
