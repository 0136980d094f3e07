import json
from io import StringIO

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, SquadRow, Squads
from insurgency.rules.editions import with_full_capacity
from insurgency.scenarios import SCENARIOS
from operations.features.checking.fairness.verification import verify
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset
from operations.features.setting_up.houserules.scenarios import scenario
from tests.support.cast import signed_in
from tests.support.pages import text_of
from tribes.models import Campaign

pytestmark = pytest.mark.django_db


def limits(ruleset):
    return {ending.key: ending.limit for ending in ruleset.endings}


def bring(insurgency):
    row = {
        "tribe-0-name": "Owl",
        "tribe-0-population": 100,
        "tribe-0-insurgency": insurgency,
        "tribe-0-cells": 1,
    }
    start = {"action": "start", "name": "Woods", "round": 30, "scenario": "standard"}
    return signed_in("greta").post("/bring-a-table/", row | start)


def test_a_new_campaign_has_the_scenario_that_was_chosen_or_else_the_default_rules():
    for name in SCENARIOS:
        signed_in("greta").post("/", {"name": name, "scenario": name, "full_capacity": 150})
        assert adopted_ruleset(Campaign.objects.get(name=name)) == with_full_capacity(scenario(name), 150)
    signed_in("greta").post("/", {"name": "Open", "full_capacity": 100})
    assert adopted_ruleset(Campaign.objects.get(name="Open")) == DEFAULT_RULESET


def test_a_scenario_is_fitted_to_a_table_that_is_brought_along():
    bring(insurgency=10)
    fitted, usual = limits(adopted_ruleset(Campaign.objects.get())), limits(scenario("standard"))
    assert (fitted["time"], fitted["uprising"]) == (29 + usual["time"], 1) and fitted["population"] <= 100


def test_a_table_that_has_reached_an_ending_is_told_so():
    assert "uprising is reached already" in text_of(bring(insurgency=100)) and not Campaign.objects.exists()


def test_a_private_full_capacity_takes_a_squad_table_along():
    watchers = replace(
        DEFAULT_RULESET.watchers, squad_table=(SquadRow(1, Squads(1)), SquadRow(90, Squads(4)))
    )
    halved = with_full_capacity(replace(DEFAULT_RULESET, watchers=watchers), 50).watchers
    assert [halved.squads(capacity).ground for capacity in (0, 1, 44, 45)] == [0, 1, 1, 4]


def test_the_demo_plays_a_scenario():
    call_command(
        "demo", "--scenario", "harsh", "--rounds", "1", "--seed", "1", "--json", stdout=(out := StringIO())
    )
    campaign = Campaign.objects.get(pk=json.loads(out.getvalue())["campaign"])
    assert adopted_ruleset(campaign) == scenario("harsh") and verify(campaign.pk).rounds == 2
