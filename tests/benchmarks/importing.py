"""How long an import of 50 MB keeps another campaign's Ready waiting."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from operations.play.planning import mark_ready
from operations.web.archive.forms import MAX_UPLOAD
from tests.archive.saga import exported
from tests.support.cast import Table

from .measure import report
from .rounds import table_at


def largest_archive():
    """Twenty rounds, with the log filled up by an event that may come any number of times."""
    archive = exported(table_at(21).id)
    log = archive["campaign"]["log"]
    filler = next(event for event in log if event["kind"] == "seat-changed") | {"round": 21}
    log += [filler] * ((MAX_UPLOAD - len(json.dumps(archive))) // len(json.dumps(filler) + ", "))
    return json.dumps(archive)


def ready(table, mark):
    sleep(0.05)
    start = perf_counter()
    mark_ready(table.pia, 1, mark)
    return perf_counter() - start


def main():
    table = Table()
    table.roll_unrest()
    idle = median(ready(table, bool(turn % 2)) for turn in range(20))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.json"
        path.write_text(largest_archive(), encoding="utf-8")
        command = [sys.executable, "-m", "django", "import_campaign", str(path)]
        start, waits = perf_counter(), []
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importer:
            while importer.poll() is None:
                waits.append(ready(table, bool(len(waits) % 2)))
        whole = perf_counter() - start
    assert importer.returncode == 0
    usual = f"median {median(waits) * 1000:.0f} ms, idle {idle * 1000:.0f} ms"
    detail = f"{max(waits):.2f} / {whole:.1f} s; {usual}"
    report("Longest Ready during a 50 MB import / the import", max(waits) / whole, 0.05, detail=detail)
