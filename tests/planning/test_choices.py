"""What the play screen is told before a choice is what the engine says of the order once it is made."""

from itertools import product

import pytest

from insurgency.rules import odds
from operations.models.orders import WrittenOrder, make_order
from tribes.errors import Refused
from tribes.figures import percent

from .sheets import ask, correct, house_table, plan, script, set_tribe

HOUSE_RULES = [
    {},
    {"shared_danger": True, "scouting_helps_one": True, "danger_at_home": -1, "minimum_pool": 1},
]


def choices(table):
    return script(table.get("player", "board"), "resistance-choices")


def told(chances, crew, habitat, place, claims):
    success = chances["claiming" if claims else "success"][habitat][place]
    return success, chances["journeys"][chances["routes"][crew][habitat]]["risks"][place]


def true(rules, position, order):
    exact = odds(rules, position, order)
    survival = 1
    for danger in exact.dangers:
        survival *= 1 - exact.loss[danger.cells[0]]
    return percent(exact.success), percent(1 - survival) if survival < 1 else ""


@pytest.fixture(params=HOUSE_RULES)
def valley(request, db):
    table = house_table(**request.param)
    correct(table, scouted=("cat",), disinformation=True)
    return table


def test_every_cell_has_the_engines_odds_for_every_operation_in_every_habitat(valley):
    offered, rules, position = choices(valley), valley.round.edition.ruleset.rules, valley.position
    unclaimed = plan(valley)["openings"].get("unclaimed", [])
    every = list(product(offered["cells"], offered["habitats"], enumerate(offered["offers"])))
    assert len(every) == 3 * 8 * 9
    for cell, habitat, (place, offer) in every:
        order = make_order(offer["key"], habitat, [cell["key"]], scouting=habitat in unclaimed)
        assert told(offered["chances"], cell["home"], habitat, place, order.scouting) == true(
            rules, position, order
        )


def test_an_open_order_has_the_odds_of_its_whole_crew_and_its_bonus(valley):
    crew = ("badger-1", "players", "reptile-1")
    weighed = ask(
        valley, "weigh-order", order=valley.order("purge", "dog", *crew, disinformation=True)
    ).json()
    rules, position = valley.round.edition.ruleset.rules, valley.position
    for habitat, (place, key) in product(rules.valley, enumerate(rules.repertoire)):
        order = make_order(key, habitat, crew, True, habitat in weighed["openings"].get("unclaimed", []))
        assert told(weighed["chances"], "", habitat, place, order.scouting) == true(rules, position, order)


def test_joining_shows_the_larger_pool_and_under_shared_danger_the_longer_journey(db):
    table = house_table(shared_danger=True)
    set_tribe(table, "dog", insurgency=50)
    table.order("sabotage", "dog", "reptile-1")
    (line,) = plan(table)["lines"]
    # Four dice and then six; two danger dice and two for the reptiles' way.
    assert (line["success"], line["joined"], line["joined_risks"]["+1 danger"]) == ("52%", "67%", "52%")


def test_a_habitat_says_what_the_journey_costs(planning):
    chances = choices(planning)["chances"]
    words = {key: chances["journeys"][place]["words"] for key, place in chances["routes"]["badger"].items()}
    assert (words["badger"], words["dog"], words["rat"]) == ("no journey", "+1 danger", "+2 danger")


def test_a_gone_tribe_is_not_offered(planning):
    set_tribe(planning, "cat", population=0)
    assert "cat" not in choices(planning)["habitats"]


def test_an_operation_that_is_once_a_round_is_barred_for_all_but_its_own_order(planning):
    order = planning.order("disinformation", "dog", "players")
    assert plan(planning)["openings"]["barred"] == {"": {"disinformation": "Already in the plan"}}
    assert ask(planning, "weigh-order", order=order).json()["openings"]["barred"] == {"": {}}


def test_a_bonus_that_helps_one_operation_is_offered_until_it_is_claimed(db):
    table = house_table(scouting_helps_one=True)
    correct(table, scouted=("cat",))
    assert plan(table)["openings"]["unclaimed"] == ["cat"]
    table.order("purge", "cat", "players", scouting=True)
    assert "unclaimed" not in plan(table)["openings"]


def test_the_watchers_are_offered_what_their_squads_allow_counting_those_that_come_free(planning):
    raid = planning.watch("raid", "ape")
    correct(planning, abandoned=("cat",))
    openings = plan(planning, "gm")["openings"]
    assert openings["left"] == {"ground": 2, "aerial": 2}
    assert (set(openings["barred"]["dog"]), openings["barred"]["ape"]) == ({"repairs", "raid"}, {})
    assert openings["barred"]["cat"]["abandon-checkpoint"] == "Checkpoint abandoned"
    assert ask(planning, "weigh-order", "gm", order=raid).json()["openings"]["barred"]["dog"] == {}


def test_an_order_that_could_not_stand_is_weighed_without_odds(planning):
    weighed = ask(planning, "weigh-order", order=WrittenOrder("picnic", "moon", ("nobody",))).json()
    assert (weighed["chances"], weighed["facts"]) == (None, [])


def test_by_the_house_rule_an_operation_is_barred_in_the_habitat_that_has_it(db):
    table = house_table(one_of_each_kind=True)
    table.order("disinformation", "dog", "players")
    order = table.order("assault", "ape", "badger-1")
    barred = plan(table)["openings"]["barred"]
    assert barred["ape"] == {"disinformation": "Already in the plan", "assault": "Already planned here"}
    assert barred[""] == {"disinformation": "Already in the plan"}
    assert "ape" not in ask(table, "weigh-order", order=order).json()["openings"]["barred"]
    with pytest.raises(Refused, match="Ape: Assault is planned there already"):
        table.order("assault", "ape", "reptile-1")
