"""Seal, execution, outcome and records of 15 orders on PostgreSQL, against an earlier release.

Each version runs this file in a process of its own, with its own code and database. They take turns.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import django
import psycopg
from django.core.management import call_command
from django.db import connection

RELEASE = "6488bf0"
ROOT = Path(__file__).parents[2]
REPEATS = 41


def planned():
    from operations.play import corrections
    from tests.corrections.support import correct
    from tests.support.cast import Table

    table = Table()
    for home in ("dog", "ape", "cat", "rat", "rabbit", "badger") * 2:
        correct(table, corrections.add_cell, home)
    table.roll_unrest()
    for cell, home in table.position.cells.items():
        table.order("sabotage", home or "rabbit", cell)
    table.watch("patrol", "ape")
    assert len(table.plan()) == 15
    return table


@contextmanager
def costing(spent, subject):
    """Adds the block's milliseconds, CPU milliseconds and queries. Looking up its subject is not counted."""
    queries, began = [], (time.perf_counter(), time.process_time())
    with connection.execute_wrapper(lambda execute, *query: queries.append(1) or execute(*query)):
        yield subject
    spent[0] += 1000 * (time.perf_counter() - began[0])
    spent[1] += 1000 * (time.process_time() - began[1])
    spent[2] += len(queries)


def work(table, spent):
    from operations.play.requests import run_request

    while waiting := table.campaign.phase_requests.filter(done_at=None).first():
        with table.seeds(), costing(spent, waiting) as request:
            run_request(request.pk)


def play_on_request():
    """Answers each line of input with the cost of one round."""
    django.setup()
    call_command("migrate", verbosity=0)
    from operations.models import Phase
    from operations.play.executing import enter_mission
    from operations.play.requests import ask_for_phase

    for _line in sys.stdin:
        table, spent = planned(), [0, 0, 0]
        with costing(spent, table.campaign) as campaign:
            ask_for_phase(table.gm, Phase.PLANNING, campaign.step)
        work(table, spent)
        with costing(spent, table.campaign) as campaign:
            enter_mission(table.gm, campaign.step, "success")
        with costing(spent, table.campaign) as campaign:
            ask_for_phase(table.gm, Phase.RECORDS, campaign.step)
        work(table, spent)
        assert table.campaign.round_number == 2
        print(json.dumps(spent), flush=True)


def start(code, name, server, folder):
    with psycopg.connect(server.url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    (data := folder / f"{name}-data").mkdir()
    url = server.url.removesuffix("postgres") + name
    env = os.environ | {"PYTHONPATH": str(code), "DATABASE_URL": url, "INSURGENCY_DATA": str(data)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-P", __file__], cwd=code, env=env, **pipes)


def one_round(process):
    print(file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def main():
    from tests.support.servers import PostgresServer

    from .measure import report

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (released := folder / RELEASE).mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
        server = stack.enter_context(PostgresServer())
        versions = [
            stack.enter_context(start(code, name, server, folder))
            for name, code in (("present", ROOT), ("released", released))
        ]
        # The first turn only warms both up.
        turns = [[one_round(version) for version in versions] for _ in range(1 + REPEATS)][1:]
    for column, what in enumerate(("Time", "CPU time of Python", "Queries")):
        now, then = (median(turn[version][column] for turn in turns) for version in (0, 1))
        target = 0.6 if what == "Time" else None
        report(f"{what}, seal to records / {RELEASE}", now / then, target, detail=f"{now:.0f} / {then:.0f}")


if __name__ == "__main__":
    play_on_request()
