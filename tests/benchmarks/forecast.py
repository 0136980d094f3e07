"""The forecast's pace and memory, what a second worker gains, and what it costs a phase in `serve`."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, sleep

import psutil

from insurgency.celery import app
from insurgency.host.workers import embedded_workers
from insurgency.paths import ROOT
from insurgency.rules import DEFAULT_RULESET, opening_position
from insurgency.rules.editions import with_full_capacity
from insurgency.strategy.simulation import Simulation, Start, Styles
from insurgency.strategy.tally import Tally
from operations.features.advisors.forecast.services import cancel_forecast, start_forecast
from operations.models import Phase
from operations.play.requests import ask_for_phase
from tests.forecast import stack
from tests.support.cast import Table
from tests.support.installation import Installation
from tests.support.servers import PostgresServer, RedisServer

from .measure import report
from .rounds import ORDERS


def play(runs, full=100):
    ruleset = with_full_capacity(DEFAULT_RULESET, full)
    start = Start(ruleset, 1, opening_position(ruleset.rules), full)
    return Tally.of(Simulation(start, ruleset, Styles()), 12, 1, range(runs))


def pace():
    for what, full in (("default rules", 100), ("none ends early", 1000)):
        began = perf_counter()
        rounds = play(1000, full).rounds_played
        taken = perf_counter() - began
        detail = f"{rounds:,} rounds, {rounds / taken:,.0f} a second"
        report(f"1,000 twelve-round campaigns, {what}, s", taken, 5, detail=detail)


def memory():
    """Measures the command's peak memory in a process of its own. The advisors' caches fill up to a limit."""
    campaign, peaks = Table().id, []
    for runs in (5000, 20_000):
        command = [sys.executable, ROOT / "manage.py", "forecast", str(campaign), "--runs", str(runs)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            peak = 0
            while process.poll() is None:
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
                sleep(0.1)
        assert process.returncode == 0
        peaks.append(peak / 1e6)
    report(
        "Peak memory: 20,000 runs / 5,000", peaks[1] / peaks[0], detail=f"{peaks[1]:.0f} / {peaks[0]:.0f} MB"
    )


def second_worker():
    with tempfile.TemporaryDirectory() as folder, RedisServer() as redis, PostgresServer() as postgres:
        host, taken = Installation(Path(folder)), []
        try:
            stack.set_up(host, redis, postgres)
            for _ in range(2):
                stack.add_worker(host, redis)
                stack.forecast(host, 200)
                taken.append(min(stack.forecast(host, 3000)["seconds"] for _ in range(2)))
        finally:
            for process in host.processes:
                process.kill()
    report(
        "One worker / two, 3,000 runs, best of two",
        taken[0] / taken[1],
        detail=f"{taken[0]:.1f} / {taken[1]:.1f} s",
    )


def slowest_phase(table, rounds=8):
    def wait(phase):
        step, began = table.campaign.step, perf_counter()
        ask_for_phase(table.gm, phase, step)
        while table.campaign.step == step or table.round.phase == Phase.EXECUTION:
            sleep(0.01)
        return perf_counter() - began

    taken = []
    for _ in range(rounds):
        taken.append(wait(Phase.INSURGENCY))
        for order in ORDERS[1:]:
            table.order(*order)
        taken += [wait(Phase.PLANNING), wait(Phase.RECORDS)]
    return max(taken)


def hold_up():
    table = Table()
    # Earlier benchmarks have left their nudges in the queue.
    app.control.purge()
    with embedded_workers() as threads:
        idle = slowest_phase(table)
        start_forecast(table.gm, Styles(), 100_000, 100, 1)
        sleep(2)
        busy = slowest_phase(table)
        assert table.campaign.forecast.state == "running" and table.campaign.forecast.runs_done
        cancel_forecast(table.gm)
    for thread in threads:
        thread.join()
    report(
        "Slowest phase beside a forecast, embedded, s more",
        busy - idle,
        1,
        detail=f"{busy:.2f} / {idle:.2f} s",
    )


def main():
    pace()
    memory()
    second_worker()
    hold_up()
