from datetime import UTC, datetime

import pytest
import time_machine

from operations.deadlines.happenings import PaceChanged
from operations.deadlines.services import set_pace
from operations.signals import sweeping

START = datetime(2030, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield traveller


def pace(table, hours=None, unrest=False, records=False):
    set_pace(table.gm, PaceChanged(hours, unrest, records))
    table.work()


def sweep(table):
    sweeping.send(None)
    table.work()


def stands(table):
    return table.round.number, table.round.phase
