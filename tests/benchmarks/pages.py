"""The everyday pages against the sign-in page, over HTTP from one real `serve`, and its memory."""

import gzip
import re
from http.client import HTTPConnection

import psutil
from django.conf import settings

from operations.features.demo import make_demo
from operations.models.orders import make_order
from operations.play.planning import save_order
from tests.support.cast import signed_in
from tests.support.installation import Installation
from tribes.positions import load_position

from .measure import medians, report


class Browser:
    def __init__(self, port, seat=None):
        self.connection = HTTPConnection("127.0.0.1", port)
        self.headers = {"Accept-Encoding": "gzip"}
        if seat:
            self.headers["Cookie"] = signed_in(seat).cookies.output(attrs=[], header="", sep=";").strip()

    def get(self, path, status=200):
        self.connection.request("GET", path, headers=self.headers)
        response = self.connection.getresponse()
        body = response.read()
        assert response.status == status, (path, response.status)
        return body


def main():
    campaign = make_demo(seed=1).campaign
    gm_seat, player_seat = campaign.seats.all()[:2]
    for cell in load_position(campaign).cells:
        save_order(player_seat, campaign.round_number, make_order("demonstration", "rabbit", [cell]))
    path = campaign.get_absolute_url()
    host = Installation(settings.DATA_DIR.parent)
    try:
        server = host.serve()
        visitor, gm, player = (Browser(host.port, seat) for seat in (None, gm_seat, player_seat))
        poll = re.search(r'id="pulse"[^>]*hx-get="([^"]+)', gzip.decompress(player.get(path)).decode())[1]
        taken = medians(
            {
                "sign-in": lambda: visitor.get("/accounts/login/"),
                "Board, player": lambda: player.get(path),
                "Board, GM": lambda: gm.get(path),
                "Planning, player": lambda: player.get(f"{path}plan/"),
                "Planning, GM": lambda: gm.get(f"{path}plan/"),
                "Unchanged poll": lambda: player.get(poll, 204),
            },
            repeats=300,
        )
        base = taken.pop("sign-in")
        for name, ms in taken.items():
            report(
                f"{name} / sign-in page",
                ms / base,
                1.5 if "poll" in name else 5,
                detail=f"{ms:.2f} / {base:.2f} ms",
            )
        player.get(f"{path}history/")
        process = psutil.Process(server.pid)
        resident = sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
        report("Resident memory of serve afterwards, MB", resident / 1e6, 150)
    finally:
        for process in host.processes:
            process.kill()
