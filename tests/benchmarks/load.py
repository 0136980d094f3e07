"""500 signed-in viewers of 100 campaigns poll the Compose stack while every campaign plays a round."""

import multiprocessing
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from statistics import median, quantiles

from tests.stack import viewers
from tests.stack.running import Stack, share_the_database
from tests.support.waiting import wait_until

from .measure import report

# What the GM and each player have open: the board, or their plan.
PAGES = ("", "", "", "plan/", "plan/")
PLAYERS = len(PAGES) - 1
# Longer than the poll's interval, so that the viewers see each step and fetch the page for it.
STEP_SECONDS = 2.5
ROUND_SECONDS = 15
KINDS = ("poll", "refresh", "page")


def main():
    # The other benchmarks have set this process up for SQLite.
    subprocess.run([sys.executable, "-m", __name__], check=True)


def play_a_round(table, start):
    from django.db import connection

    time.sleep(max(start - time.monotonic(), 0))
    table.begin_round()
    for phase, prepare in [("insurgency", None), ("planning", table.plan), ("records", table.roll_mission)]:
        if prepare:
            prepare()
            time.sleep(STEP_SECONDS)
        table.ask(phase)
        time.sleep(STEP_SECONDS)
        wait_until(lambda phase=phase: table.is_past(phase), f"{table} to pass {phase}")
    connection.close()


def measure(stack, campaigns, seconds):
    from tests.drill.audit import audit
    from tests.drill.tables import Table

    tables = [Table(stack.ports, Random(number), PLAYERS) for number in range(campaigns)]
    ports = cycle(stack.ports)
    seats = [
        (next(ports), who.cookie_header, table.path + page)
        for table in tables
        for who, page in zip((table.gm, *table.players), PAGES, strict=True)
    ]
    context = multiprocessing.get_context("spawn")
    results, pipe = context.Pipe(duplex=False)
    arguments = (seats, seconds / 8, seconds + ROUND_SECONDS, pipe)
    context.Process(target=viewers.run, args=arguments, daemon=True).start()
    pipe.close()
    idle, arriving, quiet = (results.recv() for _ in range(3))
    starts = [time.monotonic() + seconds * number / campaigns for number in range(campaigns)]
    with ThreadPoolExecutor(16) as pool:
        played = len(list(pool.map(play_a_round, tables, starts)))
    with stack.postgres.connect() as database:
        [connections] = database.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE client_port > 0"
        ).fetchone()
    busy = results.recv()
    for table in tables:
        audit(table)

    print(f"{len(seats)} viewers; {played} rounds in {seconds} s; {connections} database connections")
    stages = {"idle": idle, "arriving": arriving, "polling only": quiet, "with rounds": busy}
    for name, stage in stages.items():
        for kind in KINDS:
            if times := stage[kind]:
                print(
                    f"  {name:14}{kind:8}{len(times):6}: median {median(times):.1f}, p95 {p95(times):.1f} ms"
                )
    errors = [error for stage in stages.values() for error in stage["error"]]
    report("Errors", len(errors), 0, detail=errors[0] if errors else "")
    report("Connections that the server closed", sum(len(stage["closed"]) for stage in stages.values()))
    for kind in KINDS:
        report(f"p95 of a {kind}, with rounds / idle", p95(busy[kind]) / p95(idle[kind]), 5)


def p95(times):
    return quantiles(times, n=20)[-1]


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tests.benchmarks.load", description=__doc__)
    parser.add_argument("--campaigns", type=int, default=100, choices=range(1, 401), metavar="1..400")
    parser.add_argument("--seconds", type=int, default=200, choices=range(20, 901), metavar="20..900")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="insurgency-load-") as folder, Stack(folder) as stack:
        share_the_database(stack.env)
        measure(stack, asked.campaigns, asked.seconds)
