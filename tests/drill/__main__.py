"""The fault drill: `python -m tests.drill --rounds 200 --seed 1`. See docs/reliability.md."""

import shutil
import signal
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import contextmanager
from pathlib import Path

from tests.stack.running import Stack, share_the_database
from tests.support.installation import Installation


def arguments():
    parser = ArgumentParser(prog="python -m tests.drill", description="Play rounds while the server breaks.")
    parser.add_argument(
        "--rounds", type=int, default=200, help="at least; `serve` plays a tenth. Default: 200"
    )
    parser.add_argument("--seed", type=int, default=1, help="orders the faults. Default: 1")
    parser.add_argument("--tables", type=int, default=8, help="campaigns played side by side. Default: 8")
    parser.add_argument("--outage", type=float, default=20, help="the longest, in seconds. Default: 20")
    parser.add_argument("--on", choices=["stack", "serve"], help="default: one after the other")
    parser.add_argument("--untimed", action="store_true", help="do not fail for a missed time")
    asked = parser.parse_args()
    if asked.rounds < 1 or asked.tables < 1 or asked.outage < 0:
        parser.error("--rounds and --tables must be at least 1, and --outage at least 0")
    return asked


@contextmanager
def stack(folder):
    from .gates import TRIGGERS

    with Stack(folder) as running:
        with running.postgres.connect() as connection:
            connection.execute(TRIGGERS)
        yield running, running.ports


@contextmanager
def serve(folder):
    installation = Installation(folder)
    try:
        installation.serve()
        yield installation, [installation.port]
    finally:
        for process in installation.processes:
            process.kill()


def main(asked):
    if not asked.on:
        # Django keeps to one database, so each part has a process of its own.
        command = [sys.executable, "-m", "tests.drill", *sys.argv[1:], "--on"]
        return any([subprocess.call([*command, part]) for part in ("stack", "serve")])  # noqa: C419
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = Path(tempfile.mkdtemp(prefix="insurgency-drill-"))
    print(f"\n== {asked.on}, seed {asked.seed}. If it fails, the logs stay in {folder}", flush=True)
    with {"stack": stack, "serve": serve}[asked.on](folder) as (host, ports):
        share_the_database(host.env)
        from .drill import Drill
        from .faults import DECKS

        tables, rounds = asked.tables, asked.rounds
        if asked.on == "serve":
            tables, rounds = min(tables, 2), max(rounds // 10, 1)
        drill = Drill(host, ports, asked.seed, tables, asked.outage)
        drill.run(DECKS[asked.on], rounds)
    if not drill.report() and not asked.untimed:
        return True
    shutil.rmtree(folder)
    return False


sys.exit(int(main(arguments())))
