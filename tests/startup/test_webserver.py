"""The server's threads and limits, on real sockets around a stand-in for Django."""

import re
import socket
import threading
import tracemalloc
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from django.test import Client
from playwright.sync_api import expect

from insurgency.host import address, shares, webserver
from tests.support.browsing import open_as
from tests.support.cast import signed_in
from tests.support.waiting import wait_until
from tests.support.website import running
from tribes.accounts.first import first_account_path
from tribes.models import Account

LARGE = 20_000_000


class Site:
    def __init__(self):
        self.held, self.release = threading.Semaphore(0), threading.Event()
        self.asked, self.answered = [], []

    def __call__(self, environ, start_response):
        path, sent = environ["PATH_INFO"], environ["wsgi.input"].read()
        self.asked.append(path)
        if path.startswith("/held"):
            self.held.release()
            self.release.wait(30)
        answers = {"/large": b"x" * LARGE, "/who": environ["REMOTE_ADDR"].encode()}
        body = sent or answers.get(path, b"page")
        start_response("200 OK", [("Content-Length", str(len(body)))])
        self.answered.append(path)
        return [body]


def known(shown):
    return shares.Sender(name) if (name := shown.session or shown.token) in ("greta", "pia") else None


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start():
            site = Site()
            site.port = stack.enter_context(running(site, list, known, threads=3)).port
            site.connect = lambda: stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port, 30)))
            stack.callback(site.release.set)
            return site

        yield start


def ask(connection, path, method="GET", body=None, **headers):
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    return response.status, response.read()


def exchange(site, request):
    """All that the server sends before it hangs up."""
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as plain:
        plain.sendall(request)
        return b"".join(iter(lambda: plain.recv(65536), b""))


def test_one_connection_carries_polls_pages_and_large_files_in_turn(serve):
    connection = serve().connect()
    assert ask(connection, "/pulse/") == (200, b"page")
    first = connection.sock
    assert ask(connection, "/large") == (200, b"x" * LARGE)
    assert ask(connection, "/page", "POST", b"y" * 2_000_000) == (200, b"y" * 2_000_000)
    assert ask(connection, "/page", "POST", iter([b"in ", b"chunks"])) == (200, b"in chunks")
    assert connection.sock is first


def test_a_proxy_that_keeps_no_connection_is_answered_and_hung_up_on(serve):
    assert exchange(serve(), b"GET /pulse/ HTTP/1.0\r\n\r\n").endswith(b"page")


def test_a_request_that_cannot_be_read_is_refused_and_the_server_goes_on(serve):
    site = serve()
    assert b" 400 " in exchange(site, b"nonsense\r\nno header\r\n\r\n")
    assert ask(site.connect(), "/page") == (200, b"page")


GRETA, PIA = {"Cookie": "sessionid=greta"}, {"Cookie": "sessionid=pia"}


def test_an_account_takes_two_threads_and_is_refused_beyond_its_share(serve):
    site = serve()
    waiting = [site.connect() for _ in range(shares.OPEN_EACH)]
    for number, connection in enumerate(waiting):
        connection.request("GET", f"/held/{number}", headers=GRETA)
    assert site.held.acquire(timeout=30) and site.held.acquire(timeout=30)
    assert ask(site.connect(), "/page", **PIA) == ask(site.connect(), "/page") == (200, b"page")
    assert sum(path.startswith("/held") for path in site.asked) == shares.THREADS_EACH
    assert ask(site.connect(), "/static/page.js", **GRETA) == (200, b"page")
    status, words = ask(site.connect(), "/pulse/", Accept_Language="de", **GRETA)
    assert status == 429 and b"zu viele Anfragen" in words
    status, answer = ask(site.connect(), "/api/v1/seat", "POST", b"{}", Authorization="Bearer greta")
    assert status == 429 and b'"code": "too-many-calls"' in answer
    site.release.set()
    assert {connection.getresponse().status for connection in waiting} == {200}
    assert ask(site.connect(), "/page", **GRETA) == (200, b"page")


def test_many_requests_for_one_address_leave_the_sender_a_thread_for_other_pages(serve):
    site = serve()
    for _ in range(6):
        site.connect().request("GET", "/held", headers=GRETA)
    assert site.held.acquire(timeout=30)
    assert ask(site.connect(), "/page", **GRETA) == (200, b"page")
    assert site.asked == ["/held", "/page"]


def test_unknown_sessions_have_one_share_between_them(serve):
    site = serve()
    for number in range(6):
        site.connect().request("GET", f"/held/{number}", headers={"Cookie": f"sessionid=expired{number}"})
    assert site.held.acquire(timeout=30) and site.held.acquire(timeout=30)
    assert ask(site.connect(), "/page", **PIA) == (200, b"page")
    assert sum(path.startswith("/held") for path in site.asked) == shares.THREADS_EACH


def test_a_waiting_question_is_dropped_when_its_client_leaves_and_a_waiting_change_is_made(serve):
    site = serve()
    for number in range(shares.THREADS_EACH):
        site.connect().request("GET", f"/held/{number}", headers=GRETA)
        assert site.held.acquire(timeout=30)
    question = GRETA | {"X-Question": "1"}
    leaving, staying = [site.connect() for _ in range(3)], site.connect()
    leaving[0].request("GET", "/book", headers=GRETA)
    leaving[1].request("POST", "/outlook", b"round=1", question)
    leaving[2].request("POST", "/order", b"round=1", GRETA)
    staying.request("POST", "/suggestion", b"round=1", question)
    # Once another sender's page is answered, the server has seen all that came before it.
    assert ask(site.connect(), "/page", **PIA) == (200, b"page")
    for connection in leaving:
        connection.close()
    assert ask(site.connect(), "/page", **PIA) == (200, b"page")
    site.release.set()
    assert staying.getresponse().read() == b"round=1"
    wait_until(lambda: "/order" in site.answered, "the change to be made", 10)
    assert set(site.asked) == {"/held/0", "/held/1", "/page", "/order", "/suggestion"}


def test_a_request_that_outlasts_the_server_ends_by_itself_and_logs_no_traceback(monkeypatch, caplog):
    monkeypatch.setattr(webserver, "FINISH_SECONDS", 0.1)
    site = Site()
    with ExitStack() as connections, running(site, list, known) as server:
        for number in range(5):
            connection = connections.enter_context(closing(HTTPConnection("127.0.0.1", server.port, 30)))
            connection.request("GET", f"/held/{number}", headers=GRETA)
        assert site.held.acquire(timeout=30) and site.held.acquire(timeout=30)
    site.release.set()
    wait_until(lambda: len(site.answered) == shares.THREADS_EACH, "the threads to finish", 10)
    assert "Cancel" in caplog.text and "Traceback" not in caplog.text


def test_stalled_downloads_hold_no_memory_and_only_so_much_disk(serve, monkeypatch):
    monkeypatch.setattr(shares, "UNREAD_BYTES_EACH", 3 * LARGE)
    site, replies = serve(), []
    tracemalloc.start()
    try:
        for _ in range(5):
            (connection := site.connect()).request("GET", "/large", headers=GRETA)
            replies.append(connection.getresponse())
        assert ask(site.connect(), "/page", **GRETA) == (200, b"page")
        wait_until(lambda: tracemalloc.get_traced_memory()[0] < LARGE / 4, "the replies to leave memory", 10)
    finally:
        tracemalloc.stop()
    assert [reply.status for reply in replies] == [200] * 4 + [429]
    assert replies[0].read() == b"x" * LARGE


def test_a_slow_upload_takes_no_thread(serve):
    site = serve()
    for _ in range(3):
        site.connect().request("POST", "/page", headers={"Content-Length": "100"})
    assert ask(site.connect(), "/other") == (200, b"page")
    assert site.asked == ["/other"]


@pytest.mark.parametrize(
    ("proxy", "seen"), [("127.0.0.1", b"192.0.2.7"), ("*", b"192.0.2.7"), ("", b"127.0.0.1")]
)
def test_only_the_address_that_a_trusted_proxy_adds_is_believed(serve, settings, proxy, seen):
    settings.TRUSTED_PROXY = proxy
    assert ask(serve().connect(), "/who", X_Forwarded_For="198.51.100.1, 192.0.2.7") == (200, seen)


def test_an_upload_past_the_limit_is_answered_in_words(
    settings, request, transactional_db, new_page, tmp_path
):
    settings.MAX_REQUEST_BYTES = 2 * 1024**2
    (upload := tmp_path / "campaign.json").write_bytes(b" " * 30 * 1024**2)
    page = open_as("greta", new_page(base_url=request.getfixturevalue("website").url), "/import/")
    # The page's own check of the size is skipped, as it is with scripts turned off.
    page.evaluate("document.querySelector('main form').noValidate = true")
    page.set_input_files("[type=file]", upload)
    page.locator("main form button").click()
    expect(page.locator("main")).to_contain_text("at most 2 MB at once, so nothing was saved")


@pytest.mark.parametrize("is_first_link", [False, True])
def test_only_the_form_for_a_backup_takes_a_larger_upload(settings, website, is_first_link):
    settings.MAX_REQUEST_BYTES, settings.MAX_BACKUP_BYTES = 1024**2, 3 * 1024**2
    path = f"{first_account_path()}move/" if is_first_link else "/host/backups/restore/"
    client = Client() if is_first_link else signed_in(Account.objects.create_superuser("hanna"))
    permit = re.search(rf'action="{path}(\?[^"]+)"', client.get(path).text)[1]

    def is_too_large(target, megabytes):
        with closing(HTTPConnection("127.0.0.1", website.port, timeout=60)) as connection:
            connection.request("POST", target, bytes(megabytes * 1024**2))
            return connection.getresponse().status == 413

    assert not is_too_large(path + permit, 2)
    assert is_too_large(path + permit, 4)
    assert all(is_too_large(each, 2) for each in (path, f"{path}{permit}x", f"/import/{permit}"))


def test_other_processes_link_to_the_port_of_the_web_server(settings, tmp_path):
    settings.DATA_DIR, usual = tmp_path, settings.SITE_URL
    address.share("http://127.0.0.1:8123")
    settings.SITE_URL = usual
    assert address.site_url() == "http://127.0.0.1:8123"
    settings.PUBLIC_URL = settings.SITE_URL = "https://game.example.org"
    assert address.site_url() == "https://game.example.org"
