import json

from playwright.sync_api import expect

from operations.models import Forecast
from tests.support.browsing import open_as
from tests.support.cast import Table

from . import stack


def test_two_workers_share_a_forecast_and_give_the_commands_answer(
    installation, redis_server, postgres_server
):
    campaign = stack.set_up(installation, redis_server, postgres_server)
    stack.add_worker(installation, redis_server)
    stack.add_worker(installation, redis_server)
    shared = stack.forecast(installation, 1500)
    alone = json.loads(installation.manage("forecast", campaign, "--runs", 1500, "--seed", 9).stdout)
    assert (shared["state"], shared["at_once"]) == ("done", 2)
    for part in ("rounds_played", "by_round", "breaking_round", "only_players_left"):
        assert shared[part] == alone[part]


def test_the_gm_watches_a_forecast_while_a_phase_goes_by_and_cancels_it(browser, workers, new_page, website):
    table = Table()
    greta = open_as("greta", new_page(), website.url + table.url("forecast"))
    greta.get_by_text("Forecast settings").click()
    greta.get_by_label("Runs").fill("100000")
    greta.get_by_role("button", name="Run the forecast").click()
    expect(greta.locator("#present-insurgency .scatterlayer .trace")).to_have_count(5)
    pia = open_as("pia", new_page(), website.url + table.url("board"))
    pia.locator("#go").click()
    expect(pia.locator("#status")).to_contain_text("Planning")
    assert Forecast.objects.get().state == "running"
    greta.get_by_role("button", name="Cancel the forecast").click()
    expect(greta.locator("#results")).to_contain_text("The forecast was cancelled.")

    # The round has moved on, so the form for a new one lies open.
    greta.get_by_text("Forecast settings").click()
    greta.get_by_label("Runs").fill("300")
    greta.get_by_role("button", name="Run the forecast").click()
    expect(greta.get_by_text("A new forecast")).to_be_visible()
    expect(greta.locator("#results")).to_contain_text("from 300 runs")
