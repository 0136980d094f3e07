import pytest
from playwright.sync_api import expect

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(autouse=True)
def opened(tab, table):
    tab.goto("/live/")


def change(tab, table):
    table.version += 1
    expect(tab.locator("#news")).to_contain_text(f"News {table.version}")


def requests_in_a_while(tab):
    tab.wait_for_timeout(200)
    seen = []
    tab.on("request", lambda request: seen.append(request.url))
    tab.wait_for_timeout(1200)
    return seen


def test_a_change_is_shown_and_announced_and_the_rest_is_left_alone(tab, table):
    still = tab.query_selector("#still")
    for version in (1, 2):
        change(tab, table)
        expect(tab.locator("#order")).to_contain_text(f"Order {version}")
        expect(tab.locator("#announcer")).to_have_text(f"Change {version}.")
    assert still.evaluate("region => region.isConnected")


def test_a_page_that_is_up_to_date_waits_on_one_request(tab, table):
    change(tab, table)
    assert not requests_in_a_while(tab)


def test_ten_tabs_all_stay_live_and_leave_room_for_a_click(tab, table):
    tabs = [tab, *(tab.context.new_page() for _ in range(9))]
    for each in tabs[1:]:
        each.goto("/live/")
    table.version += 1
    for each in tabs:
        expect(each.locator("#news")).to_contain_text("News 1")
    tab.get_by_role("link", name="Report").click()
    expect(tab).to_have_url("/sample/")


def test_open_details_and_the_focus_survive(tab, table):
    tab.get_by_text("Dice").click()
    tab.get_by_role("link", name="Report").focus()
    change(tab, table)
    expect(tab.locator("details")).to_have_attribute("open", "")
    expect(tab.get_by_role("link", name="Report")).to_be_focused()


def test_the_focus_never_slips_onto_another_button(tab, table):
    tab.get_by_text("Remove order 0").focus()
    change(tab, table)
    expect(tab.locator("#news")).to_be_focused()


def test_a_field_with_the_focus_holds_its_region_until_it_is_left(tab, table):
    tab.get_by_label("Note").focus()
    change(tab, table)
    assert "Order 0" in tab.inner_text("#order")
    tab.get_by_label("Note").blur()
    expect(tab.locator("#order")).to_contain_text("Order 1")


@pytest.mark.parametrize(
    ("label", "action", "value", "button"),
    [
        ("Note", "fill", "At dusk", "Save"),
        ("Habitat", "select_option", "Ape", "Save"),
        ("Bonus", "set_checked", True, "Save"),
        ("Motto", "fill", "Onward", "Keep"),
    ],
)
def test_unsent_input_holds_its_region_until_it_is_sent(tab, table, label, action, value, button):
    getattr(tab.get_by_label(label), action)(value)
    tab.get_by_role("heading").click()
    change(tab, table)
    assert all("/pulse/" in url for url in requests_in_a_while(tab))
    assert "Order 0" in tab.inner_text("#order")
    tab.get_by_role("button", name=button, exact=True).click()
    expect(tab.locator("#order")).to_contain_text("Order 1")


def test_a_refused_form_keeps_its_input(tab, table):
    tab.get_by_label("Note").fill("At dusk")
    tab.get_by_text("Save wrongly").click()
    expect(tab.get_by_label("Note")).to_have_attribute("value", "At dusk")
    expect(tab.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    change(tab, table)
    expect(tab.get_by_label("Note")).to_have_value("At dusk")


def test_a_hidden_tab_rests_and_catches_up(tab, table):
    tab.evaluate(SET_HIDDEN, True)
    assert not requests_in_a_while(tab)
    table.version += 1
    tab.evaluate(SET_HIDDEN, False)
    expect(tab.locator("#news")).to_contain_text("News 1")


def test_a_lost_connection_is_noted_until_it_is_back(tab, table):
    tab.context.set_offline(True)
    expect(tab.get_by_text("No connection")).to_be_visible()
    tab.context.set_offline(False)
    change(tab, table)
    expect(tab.get_by_text("No connection")).to_be_hidden()


def test_a_failed_refresh_is_tried_again(tab, table):
    table.page_status = 503
    with tab.expect_response(lambda response: response.status == 503):
        table.version += 1
    table.page_status = 200
    expect(tab.locator("#news")).to_contain_text("News 1")


def test_a_form_that_gets_no_answer_in_time_says_so(tab):
    tab.route("**/live/", lambda route: None if route.request.method == "POST" else route.fallback())
    tab.evaluate("htmx.config.defaultTimeout = 200")
    tab.get_by_text("Keep").click()
    expect(tab.get_by_text("No answer came")).to_be_visible()
    expect(tab.locator("[data-sending]")).to_have_count(0)


def test_a_form_that_could_not_be_sent_says_so_and_can_be_sent_again(tab, table):
    tab.context.set_offline(True)
    tab.get_by_text("Keep").click()
    expect(tab.get_by_text("No answer came")).to_be_visible()
    tab.context.set_offline(False)
    tab.get_by_text("Keep").click()
    expect(tab.get_by_text("No answer came")).to_be_hidden()
    assert table.posts == 1


@pytest.mark.parametrize("status", [302, 403, 404])
def test_losing_access_stops_the_polling_and_says_so(tab, table, status):
    table.poll_status = status
    tab.evaluate(SET_HIDDEN, False)
    expect(tab.get_by_text("stopped updating")).to_be_visible()
    assert not requests_in_a_while(tab)
    expect(tab.get_by_role("heading")).to_have_text("Live")


@pytest.mark.parametrize("change", [{"page_status": 403}, {"page_status": 404}, {"role": "spectator"}])
def test_a_page_that_is_gone_or_for_another_seat_stops_as_it_is_and_says_so(tab, table, change):
    before = tab.locator("main").inner_text()
    vars(table).update(change, version=1)
    expect(tab.get_by_text("stopped updating")).to_be_visible()
    assert not requests_in_a_while(tab)
    assert tab.locator("main").inner_text() == before


def test_a_double_click_sends_an_htmx_form_once(tab, table):
    tab.get_by_text("Keep").evaluate("button => { button.click(); button.click(); }")
    requests_in_a_while(tab)
    assert table.posts == 1


def test_a_double_click_sends_a_plain_form_once(tab):
    went_through = tab.get_by_text("Ready").evaluate(
        """button => {
          const seen = [];
          addEventListener("submit", (event) => {
            seen.push(!event.defaultPrevented);
            event.preventDefault();
          });
          button.click();
          button.click();
          return seen;
        }"""
    )
    assert went_through == [True, False]
