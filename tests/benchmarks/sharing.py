"""Another table's page while one account keeps a real `serve` busy."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from statistics import median
from time import sleep

from django.conf import settings
from django.urls import reverse

from operations.features.advisors.demo import make_sandbox
from operations.play.keys import make_token
from tests.archive.saga import exported
from tests.support.cast import Table, account
from tests.support.installation import Installation
from tests.tabletop.large import large_table
from tribes.viewers import Viewer

from .exports import timed
from .measure import medians, report
from .pages import Browser
from .rounds import table_at


def main():
    long = table_at(41)
    long.roll_unrest()
    other = make_sandbox(account("otto"))
    host = Installation(settings.DATA_DIR.parent)
    try:
        host.serve()
        compare(host.port, long, other)
    finally:
        for process in host.processes:
            process.kill()


def compare(port, long, other):
    reader, signed_in = Browser(port, other.seats.get(role="gm")), Browser(port, long.gm).headers

    def send(method, path, body=None, headers=signed_in):
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            (response := connection.getresponse()).read()
            return response.status

    def during(what, jobs, statuses, path=""):
        page = lambda: reader.get(other.get_absolute_url() + path)  # noqa: E731
        idle = medians({"page": page}, repeats=20)["page"]
        with ThreadPoolExecutor(len(jobs)) as pool:
            running, busy = [pool.submit(*job) for job in jobs], []
            while not all(job.done() for job in running):
                busy.append(timed(page))
                sleep(0.05)
        assert {job.result() for job in running} == statuses, [job.result() for job in running]
        detail = f"{max(busy):.0f} / {idle:.0f} ms; the median of {len(busy)} is {median(busy) / idle:.1f}"
        report(f"The slowest page during {what} / idle", max(busy) / idle, 10, detail=detail)

    orders = json.dumps({"text": ("Players: Recon at Cats " * 20 + "\n") * 1000})
    token = {"Authorization": f"Bearer {make_token(long.pia)}", "Content-Type": "application/json"}
    plan = f"/api/v1/campaigns/{long.id}/plan"
    keyed = [(send, "PUT", plan, orders, token | {"Idempotency-Key": key}) for key in "abc"]
    during("three plans of 460 kB with keys", keyed, {422})

    def form(**parts):
        fields = (
            f"--cut\r\nContent-Disposition: form-data; name={name}\r\n\r\n{text}\r\n"
            for name, text in parts.items()
        )
        return "".join(fields) + "--cut--\r\n", signed_in | {
            "Content-Type": "multipart/form-data; boundary=cut"
        }

    during("twelve demos", [(send, "POST", reverse("add-demo"))] * 12, {302})
    archive = form(**{'"archive"; filename="a.json"': json.dumps(exported(Table().id))})
    during("six imports", [(send, "POST", "/import/", *archive)] * 6, {302})

    large = large_table(50)
    large.roll_unrest()
    suggestion = f"/api/v1/campaigns/{large.id}/plan/suggestion"
    bearer = {"Authorization": f"Bearer {make_token(large.pia)}"}
    during("six suggestions at 500 cells", [(send, "GET", suggestion, None, bearer)] * 6, {200})

    books = [(send, "GET", long.url(route)) for route in ("chronicle-file", "print-chronicle")]
    during("two books, for “Copy”", books, {200}, reverse("copy-round", args=[other.pk, 1]).split("/", 3)[3])

    def polls():
        request = (
            f"GET {long.url('pulse')}?seen={Viewer.seated(long.gm).revision} HTTP/1.0\r\nHost: localhost\r\n"
        )
        request += f"Cookie: {signed_in['Cookie']}\r\nPrefer: wait=2\r\n\r\n"
        with ExitStack() as stack:
            held = [
                stack.enter_context(socket.create_connection(("127.0.0.1", port), 60)) for _ in range(2000)
            ]
            for connection in held:
                connection.sendall(request.encode())
            return max(int(connection.recv(12)[9:]) for connection in held)

    long.gm.campaign.refresh_from_db()
    during("2,000 polls", [(polls,)], {429})
