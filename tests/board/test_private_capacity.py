"""No campaign starts at a Capacity that its players can look up, unless the GM types it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.editions import with_full_capacity
from insurgency.rules.ruleset import MAX_CAPACITY
from operations.features.setting_up.houserules.files import write_ruleset
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset, draft_ruleset
from operations.features.setting_up.houserules.scenarios import scenario, still_private
from operations.play.campaigns import capacities_near, with_private_capacity
from tests.houserules.forms import adopt
from tests.support.cast import Table, signed_in
from tribes.models import Campaign

TRIBE = {"tribe-0-name": "Wolf", "tribe-0-population": 100, "tribe-0-insurgency": 10, "tribe-0-cells": 1}


def start(way, **fields):
    file = SimpleUploadedFile("rules.json", write_ruleset(DEFAULT_RULESET))
    address, sent = {
        "home": ("/", {}),
        "table": ("/bring-a-table/", TRIBE | {"action": "start", "round": 3}),
        "file": (reverse("start-from-ruleset"), {"file": file}),
    }[way]
    signed_in("greta").post(address, {"name": "Valley"} | sent | fields)
    campaign = Campaign.objects.latest("pk")
    return campaign.watcher_force.capacity, adopted_ruleset(campaign).watchers.full_capacity


@pytest.mark.parametrize("way", ["home", "table", "file"])
def test_every_way_to_start_draws_a_capacity_unless_one_is_typed(db, way):
    now, full = start(way)
    assert now == full != 100 and 90 <= full <= 110
    assert start(way, full_capacity=100) == (100, 100)


def test_a_scenario_keeps_its_strength_on_average():
    drawn = {with_private_capacity(scenario("standard")).watchers.full_capacity for _ in range(2000)}
    assert drawn == set(range(144, 177)) - {160}


def test_a_typed_present_capacity_keeps_its_share_of_the_usual_full(db):
    assert start("table", capacity=100) == (100, 100)


def test_a_drawn_capacity_is_within_the_limits():
    assert capacities_near(1) == [2] and max(capacities_near(MAX_CAPACITY)) < MAX_CAPACITY


def test_loading_printed_rules_keeps_the_capacity_private(db):
    table = Table(ruleset=with_full_capacity(DEFAULT_RULESET, 93))
    adopt(table, "rules-watchers", regain=2)
    table.post("gm", "rules-file", reset="all")
    assert draft_ruleset(table.campaign) == with_full_capacity(DEFAULT_RULESET, 93)
    assert still_private(scenario("harsh"), 93).watchers.full_capacity in set(range(180, 221)) - {200}
