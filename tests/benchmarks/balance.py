"""Measures how often each side wins the scenarios, and how much time the learning Watchers cost."""

from math import sqrt
from random import Random
from time import process_time

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.endings import WON_BY_THE_RESISTANCE
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.past import NO_PAST
from insurgency.strategy.watcher_advisor import WatcherAdvisor
from operations.features.advisors.solo.game_seeds import GameSeed
from operations.features.setting_up.houserules.scenarios import scenario
from tests.strategy.contest import best_choices, game, prospect, share_repeated, with_a_habit, without_memory
from tests.strategy.positions import some_position

from .measure import report

RUNS = 1000
BANDS = {"gentle": (80, 95), "standard": (45, 65), "harsh": (15, 35)}


def wins(what, simulation, at_least=None, at_most=None):
    began, found = process_time(), prospect(simulation, RUNS)
    taken = process_time() - began
    shares = [f"{key} {100 * share.chance:.1f}" for key, share in found.endings.items() if share.chance]
    if found.breaking_round:
        shares.append(f"breaking in round {found.breaking_round.mean:.1f}")
    percent = 100 * found.resistance_wins.chance
    report(f"{what}, % won", percent, at_most, at_least=at_least, detail=", ".join(shares))
    return percent, taken


def solo_wins(name, runs=RUNS):
    """Plays one game from each of `runs` seeds, with the valley and Capacity that a solo game would have."""
    source, won = Random(1), 0
    for number in range(runs):
        simulation = game(GameSeed.drawn(name, source).opening(scenario(name)))
        *_, last = simulation.run(1, number)
        won += last.finish in WON_BY_THE_RESISTANCE
    share, (at_least, at_most) = won / runs, BANDS[name]
    detail = f"{runs} openings, give or take {196 * sqrt(share * (1 - share) / runs):.1f} at 95%"
    report(f"{name}, varied openings, % won", 100 * share, at_most, at_least=at_least, detail=detail)


def decisions(ruleset):
    slowest = {"Resistance": 0, "Watchers": 0}
    for seed in range(20):
        position, past, random = some_position(ruleset.rules, 25, seed), NO_PAST, Random(seed)
        for _ in range(4):
            past = past.after(Advisor(ruleset.rules).facing(position, past, random).quick_plan(), position)
        began = process_time()
        Advisor(ruleset.rules).facing(position, past, random).advise()
        between = process_time()
        WatcherAdvisor(ruleset).advise(position, 150, past, random)
        slowest["Resistance"] = max(slowest["Resistance"], between - began)
        slowest["Watchers"] = max(slowest["Watchers"], process_time() - between)
    for side, taken in slowest.items():
        report(f"Slowest of 20 decisions at 25 cells, {side}, ms", 1000 * taken, 500)


def main():
    standard = scenario("standard")
    wins("gentle", game(scenario("gentle")), *BANDS["gentle"])
    learning, learners_time = wins("standard", game(standard), *BANDS["standard"])
    wins("harsh", game(scenario("harsh")), *BANDS["harsh"])
    for name in BANDS:
        solo_wins(name)
    wins("standard, random orders", game(standard, "random"), at_most=5)
    wins("standard, played for breaking", game(standard, "hurt"), 25)
    wins("standard, played for an uprising", game(standard, "stir"), 25)
    random, _ = wins("standard, random Watchers", game(standard, watchers="random"))
    report("Points that learning Watchers cost the advisor", random - learning, at_least=30)
    _, balanced_time = wins("standard, balanced Watchers", game(standard, watchers="balanced"))
    report(
        "Forecast: learning / balanced",
        learners_time / balanced_time,
        3,
        detail=f"{learners_time:.1f} / {balanced_time:.1f} s",
    )
    repeating, _ = wins("standard, repeating its targets", with_a_habit(game(standard)))
    wins("standard, varying, Watchers without memory", without_memory(game(standard)))
    wins("standard, repeating, Watchers without memory", without_memory(with_a_habit(game(standard))))
    shares = [share_repeated(each, 100) for each in (game(standard), with_a_habit(game(standard)))]
    detail = "cells that stay put: {:.0%} / {:.0%}".format(*shares)
    report("Points that varying gains against the learner", learning - repeating, at_least=0, detail=detail)
    found = best_choices(standard, RUNS)
    for key in standard.watchers.repertoire:
        report(
            f"In the best plan: {key}, % of positions", 100 * found[key] / found["positions"], at_least=0.01
        )
    for watchers in ("learning", "balanced", "random"):
        wins(f"default rules, {watchers} Watchers", game(DEFAULT_RULESET, watchers=watchers))
    decisions(standard)
