from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Band, Ruleset, SquadRow, Squads, WatcherRules
from insurgency.rules.ruleset import Rules, StandardKey
from operations.features.setting_up.houserules import catalogue
from operations.features.setting_up.houserules.listings import LISTINGS
from operations.features.setting_up.houserules.reading.rulesets import draft_ruleset
from operations.state.replay import Lifespan, replay
from tests.archive.saga import take_back
from tests.support.cast import Table
from tests.support.pages import soup_of, text_of
from tribes.habitats import new_habitat

from .forms import adopt, in_force, pending, save, submit, values_of

FORMS = [
    ("rules-tribes",),
    ("rules-tribe", "dog"),
    ("rules-map",),
    ("rules-operation", "purge"),
    ("rules-watcher-operation", "abductions"),
    ("rules-bands",),
    ("rules-numbers",),
    ("rules-endings",),
    ("rules-watchers",),
]


def origin(table, field, route, *args):
    return soup_of(table.get("gm", route, *args)).select_one(f'.setting:has([name="{field}"]) .badge').text


def test_every_value_of_a_ruleset_has_a_setting():
    def uncovered(struct, settings):
        return set(struct.__struct_fields__) - {setting.path.split(".")[0] for setting in settings}

    entries = [uncovered(s.blank(DEFAULT_RULESET), s.settings) for s in LISTINGS]
    assert entries == [{"key", "x", "y", "neighbours"}, {"key"}, {"key"}]
    assert uncovered(Rules, catalogue.RULES) == {"habitats", "bands", "operations", "endings"}
    assert uncovered(WatcherRules, catalogue.WATCHERS) == {"operations", "squad_table", "endings"}
    assert set(catalogue.ENDING_LIMITS) == set(get_args(StandardKey))
    assert uncovered(Band, catalogue.BAND) == uncovered(SquadRow, catalogue.SQUAD_ROW) == set()


@pytest.mark.parametrize("language", ["en", "de"])
def test_saving_a_form_as_it_stands_changes_nothing(table, language):
    table.clients["gm"].cookies["django_language"] = language
    name = soup_of(table.get("gm", "rules-tribe", "dog")).select_one("[name=name]")["value"]
    assert name == {"en": "Dog", "de": "Hunde"}[language]
    for form in FORMS:
        save(table, *form)
        assert draft_ruleset(table.campaign) is None, form


def test_a_value_shows_its_origin_and_is_reset_alone(table):
    assert origin(table, "unrest", "rules-numbers") == "Rule"
    assert origin(table, "shared_danger", "rules-numbers") == "House default"
    save(table, "rules-numbers", unrest="2d6", shared_danger="on", minimum_pool="on", players_home="cat")
    assert origin(table, "unrest", "rules-numbers") == "Changed"
    for name in ("unrest", "minimum_pool", "players_home"):
        save(table, "rules-numbers", reset=name)
    assert pending(table) == ["One danger roll for a joint operation: no → yes"]


def test_an_effect_can_be_taken_away_and_reset(table):
    save(table, "rules-operation", "purge", effects_population="")
    assert pending(table) == ["Purge · Effect on Population: −1d6 → none"]
    save(table, "rules-operation", "purge", reset="effects_population")
    assert draft_ruleset(table.campaign) is None


def test_any_name_gets_a_sound_key_that_is_never_reused(planning):
    adopt(planning, "rules-tribe", "dog", name="Wolf", left_out="on")
    for name in ("Dog", "狼", "犬", "_<b>Ü</b>_", "ﬃ" * 60):
        adopt(planning, "rules-add-tribe", name=name)
    edition = planning.campaign.editions.last()
    keys = [habitat.key for habitat in msgspec.json.decode(edition.text, type=Ruleset).rules.habitats]
    assert keys[8:12] == ["dog-2", "tribe", "tribe-2", "bub"]
    assert not soup_of(planning.get("gm", "rules-tribes")).select(".tribe b")


def test_a_name_is_added_once(table):
    save(table, "rules-add-tribe", name="Deer")
    assert "“deer” is already in this list" in text_of(submit(table, "rules-add-tribe", name="deer"))


def test_only_what_was_never_adopted_can_be_removed(table):
    save(table, "rules-add-tribe", name="Deer")
    save(table, "rules-map", **{"near-deer": ["dog"]})
    save(table, "rules-numbers", players_home="deer")
    save(table, "rules-tribe", "deer", remove=1)
    save(table, "rules-tribe", "dog", remove=1)
    assert draft_ruleset(table.campaign) is None


def test_a_fifty_first_tribe_is_refused(db):
    habitats = []
    for number in range(50):
        habitats.append(new_habitat(f"Clan {number}", habitats))
    table = Table(
        ruleset=replace(DEFAULT_RULESET, rules=replace(DEFAULT_RULESET.rules, habitats=tuple(habitats)))
    )
    assert "50 tribes at most" in text_of(submit(table, "rules-add-tribe", name="One more"))
    save(table, "rules-map", reset="ring")
    assert len(draft_ruleset(table.campaign).rules.borders) == 100


def test_a_tribe_that_is_left_out_in_play_comes_back_as_it_was(planning):
    adopt(planning, "rules-tribe", "reptile", left_out="on")
    planning.play_round()
    left = planning.position.tribes["reptile"]
    planning.play_round(("spreading-the-word", "dog", "reptile-1"))
    adopt(planning, "rules-tribe", "reptile", left_out=False)
    assert planning.position.tribes["reptile"] == left
    assert ("reptile", "bear") in in_force(planning).rules.borders


def test_before_the_first_die_the_opening_position_follows_the_rules(table):
    save(table, "rules-tribe", "reptile", left_out="on")
    adopt(table, "rules-tribe", "dog", population=333, cells=2)
    assert table.position.tribes["dog"].population == 333
    assert set(table.position.cells) == {"players", "badger-1", "dog-1", "dog-2"}
    stored = {cell.key: Lifespan(cell.founded_in, cell.lost_in) for cell in table.campaign.cells.all()}
    assert stored == {"reptile-1": Lifespan()} | replay(table.campaign.events.all()).lives
    assert stored["reptile-1"] == Lifespan()


def test_opening_values_are_not_offered_once_they_no_longer_count_even_after_an_undo(table):
    assert soup_of(table.get("gm", "rules-tribe", "dog")).select("[name=population]")
    table.roll_unrest()
    take_back(table)
    assert "its opening values no longer count" in text_of(table.get("gm", "rules-tribe", "dog"))


def test_the_last_tribe_and_the_last_operation_stay(table):
    assert "At least one tribe" in text_of(submit(table, "rules-tribes", in_play=[]))
    assert "at least one operation" in text_of(submit(table, "rules-operations", in_play=[]))


def test_without_a_script_either_end_of_a_border_changes_it(table):
    save(table, "rules-map", **{"near-dog": ["badger", "rat"], "x-dog": 50})
    assert pending(table) == [
        "Moved on the map: Dog",
        "Now neighbours: Dog – Rat",
        "No longer neighbours: Ape – Dog",
    ]
    save(table, "rules-map", reset="near:dog")
    assert pending(table) == ["Moved on the map: Dog"]
    save(table, "rules-map", reset="place:dog")
    assert pending(table) == []


def test_bands_are_added_removed_sorted_and_reset(table):
    new = {"new0-name": "Numb", "new0-lowest": 10, "new0-dice": -3}
    save(table, "rules-bands", **new, **{"row3-remove": "on", "row4-remove": "on"})
    assert [band.lowest for band in draft_ruleset(table.campaign).rules.bands] == [0, 10, 21, 41]
    assert "must start at Insurgency 0" in text_of(submit(table, "rules-bands", **{"row0-lowest": 5}))
    save(table, "rules-bands", reset="bands")
    save(table, "rules-bands", **{"row1-dice": 0, "row1-name": "Uneasy"})
    save(table, "rules-bands", reset="row1-name")
    assert pending(table) == ["Restless · Success dice: −1 → 0"]


def test_sending_the_bands_twice_removes_one_band(table):
    sent = values_of(soup_of(table.get("gm", "rules-bands")).select_one("form:has(.save)"))
    for _ in range(2):
        table.post("gm", "rules-bands", **sent, **{"row1-remove": "on"})
    assert [band.lowest for band in draft_ruleset(table.campaign).rules.bands] == [0, 41, 61, 81]


def test_a_squad_table_replaces_the_shares_until_it_is_reset(table):
    row = {"new0-lowest": 30, "new0-squads_ground": 7, "new0-squads_aerial": 0}
    assert submit(table, "rules-watchers", **{"new0-lowest": 30}).status_code == 422
    adopt(table, "rules-watchers", **row)
    assert [in_force(table).watchers.squads(capacity) for capacity in (29, 30)] == [Squads(), Squads(7, 0)]
    adopt(table, "rules-watchers", reset="squad-table")
    assert in_force(table) == DEFAULT_RULESET
