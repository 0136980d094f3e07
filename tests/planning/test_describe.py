from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Effect, OperationType, Roll, Squads
from tribes import describe

RULES, WATCHERS = DEFAULT_RULESET.rules, DEFAULT_RULESET.watchers


def test_a_house_operation_is_described_from_its_building_blocks():
    effects = (Effect("population", Roll(-2, 1)),)
    heist = OperationType("heist", "Heist", "", 5, 1, effects, recruits=True, scouts=True, once_a_round=True)
    assert describe.operation_effects(heist, replace(RULES, scouting_dice=3)) == [
        "Population −2d6+1",
        "One new cell",
        "Success dice +3 in this habitat next round",
        "Once a round",
    ]


def test_each_default_operation_reads_differently():
    resistance = {tuple(describe.operation_effects(each, RULES)) for each in RULES.operations}
    watchers = {tuple(describe.watcher_effects(each, RULES)) for each in WATCHERS.operations}
    assert (len(resistance), len(watchers)) == (9, 9)
    assert ("No effect on any value",) not in resistance | watchers


def test_a_cost_names_only_the_squads_it_takes():
    costs = [describe.squad_cost(cost) for cost in (Squads(2, 1), Squads(0, 2), Squads())]
    assert costs == ["2 ground squads, 1 aerial squad", "2 aerial squads", "No squads"]
