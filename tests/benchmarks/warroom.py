"""The outlook against icepool, advice against the board page, and the advisor against random play."""

import subprocess
import sys
from statistics import median
from time import process_time

from insurgency.paths import ROOT
from insurgency.rules import DEFAULT_RULESET, Roll, opening_position
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.simulation import Simulation, Start, Styles
from insurgency.strategy.tally import Tally
from operations.features.advisors.warroom.outlook import OutlookSheet
from operations.play import corrections
from tests.corrections.support import correct
from tests.planning.sheets import ask
from tests.strategy.positions import with_large_effects
from tests.support.cast import Table

from .measure import medians, report

# Each side runs once in a new process, so that no cache is warm.
COLD = """
from random import Random
from time import perf_counter
from insurgency.strategy.outlook import outlook
from insurgency.strategy.random_play import random_plan
from tests.strategy.icepool_outlook import icepool_outlook
from tests.strategy.positions import RULES, some_position
position = some_position(RULES, 25, {seed})
plan = random_plan(RULES, position, Random({seed}))
began = perf_counter()
{side}(RULES, position, plan)
print((perf_counter() - began) * 1000)
"""


def cold(side, seed):
    code = COLD.format(side=side, seed=seed)
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT))


def outlook():
    pairs = [(cold("icepool_outlook", seed), cold("outlook", seed)) for seed in range(15)]
    theirs, ours = map(median, zip(*pairs, strict=True))
    report(
        "icepool / outlook, 25 cells, cold", theirs / ours, at_least=5, detail=f"{theirs:.1f} / {ours:.1f} ms"
    )


def outlook_at_the_limits():
    def seconds(cells, roll):
        plan = with_large_effects(cells, roll)
        began = process_time()
        sheet = OutlookSheet(*plan)
        sheet.losses.bars(), sheet.damage.bars()
        return process_time() - began

    few, many, most = seconds(50, Roll(10)), seconds(500, Roll(10)), seconds(500, Roll(50, 1000))
    report("Outlook with 10d6 effects, 500 cells / 50", many / few, 10, detail=f"{many:.2f} / {few:.2f} s")
    report("Outlook at 500 cells, 50d6+1000 / 10d6", most / many, 3, detail=f"{most:.2f} / {many:.2f} s")


def advice():
    table = Table()
    table.roll_unrest()
    homes = list(table.position.tribes)
    for number in range(22):
        correct(table, corrections.add_cell, homes[number % len(homes)])
    jobs = {aim: lambda aim=aim: ask(table, "suggest-plan", aim=aim) for aim in ("grow", "stir", "hurt")}
    taken = medians(jobs | {"board": lambda: table.get("player", "board")}, repeats=15)
    board = taken.pop("board")
    worst = max(taken.values())
    report(
        "Advice, 25 cells, slowest aim / board",
        worst / board,
        20,
        detail=f"{worst:.0f} / {board:.1f} ms",
    )


def strength():
    start = Start(DEFAULT_RULESET, 1, opening_position(DEFAULT_RULESET.rules), 100)
    advised, random = (Simulation(start, DEFAULT_RULESET, Styles(style)) for style in ("balanced", "random"))
    advisor = Advisor(DEFAULT_RULESET.rules)
    advised.sides.resistance = lambda *known: advisor.facing(*known).plan()
    ours, theirs = (Tally.of(each, 100, 1, range(1000)).rounds_played / 1000 for each in (advised, random))
    detail = f"{ours:.1f} / {theirs:.1f} rounds; unbroken counts as 100"
    report("Rounds to break the Watchers: advice / random", ours / theirs, 0.5, detail=detail)


def main():
    outlook()
    outlook_at_the_limits()
    advice()
    strength()
