"""The play screen and a saved order against the sign-in page, over HTTP from one real `serve`."""

import json
import secrets
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle
from urllib.parse import urlencode

import psutil
from django.conf import settings

from operations.play import corrections
from operations.play.campaigns import rename_cell
from tests.corrections.support import correct
from tests.support.cast import Table, signed_in
from tests.support.installation import Installation

from .measure import medians, report


class Browser:
    def __init__(self, port, seat=None):
        self.connection = HTTPConnection("127.0.0.1", port)
        token = secrets.token_hex(16)
        session = f"; sessionid={signed_in(seat).cookies['sessionid'].value}" if seat else ""
        self.headers = {
            "Accept-Encoding": "gzip",
            "Cookie": f"browser_time_zone=UTC; csrftoken={token}{session}",
            "X-CSRFToken": token,
        }

    def get(self, path, status=200):
        return self._ask("GET", path, None, {}, status)

    def post(self, path, **fields):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
        return self._ask("POST", path, urlencode(fields), headers, 200)

    def _ask(self, method, path, body, headers, status):
        self.connection.request(method, path, body, self.headers | headers)
        response = self.connection.getresponse()
        body = response.read()
        assert response.status == status, (path, response.status)
        return body


def twelve_cells():
    """A campaign in its seventh round, before the unrest."""
    table = Table()
    for _ in range(6):
        table.play_round(("spreading-the-word", "rabbit", "players"), watchers=[("handouts", "ape")])
    for home in ("dog", "ape", "ape", "cat", "rat", "rat", "rabbit", "rabbit", "rabbit"):
        correct(table, corrections.add_cell, home)
    return table


@contextmanager
def serving():
    host = Installation(settings.DATA_DIR.parent)
    try:
        host.server = host.serve()
        yield host
    finally:
        for process in host.processes:
            process.kill()


def main():
    table, changed = twelve_cells(), twelve_cells()
    for each in (table, changed):
        each.roll_unrest()
        for cell in each.position.cells:
            each.order("sabotage", "rabbit", cell)
        each.watch("patrol", "ape")
    here, there = ({"type": "sabotage", "habitat": key, "cells": ["dog-1"]} for key in ("rabbit", "rat"))
    moves = cycle(json.dumps({"remove": [old], "add": [new]}) for old, new in ((here, there), (there, here)))

    with serving() as host:
        visitor, gm, player = (Browser(host.port, seat) for seat in (None, table.gm, table.pia))
        taken = medians(
            {
                "sign-in": lambda: visitor.get("/accounts/login/"),
                "Play screen, player": lambda: player.get(table.url("board")),
                "Play screen, GM": lambda: gm.get(table.url("board")),
                "Saving an order and redrawing the plan": lambda: player.post(
                    table.url("change-plan"), round=7, side="player", change=next(moves)
                ),
                "change": lambda: rename_cell(changed.pia, "players", secrets.token_hex(4)),
                "Play screen, first reader after a public event": lambda: player.get(changed.url("board")),
            },
            repeats=300,
        )
        base, _ = taken.pop("sign-in"), taken.pop("change")
        for name, ms in taken.items():
            most = 2 if "Saving" in name else 3
            report(f"{name} / sign-in", ms / base, most, detail=f"{ms:.2f} / {base:.2f} ms")
        player.get(table.url("history"))
        process = psutil.Process(host.server.pid)
        resident = sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
        report("Resident memory of serve afterwards, MB", resident / 1e6, 150)
