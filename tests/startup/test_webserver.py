"""The server's own loop and threads, on real sockets around a stand-in for Django."""

import socket
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from waitress.server import create_server

from insurgency.host.dispatching import Channel, Dispatcher
from insurgency.host.eventloop import Sockets
from tests.support.waiting import wait_until

LARGE = 20_000_000


class Served:
    def __init__(self, **adjustments):
        self.held, self.release = threading.Semaphore(0), threading.Event()
        self.asked = []
        self.sockets, self.dispatcher = Sockets(), Dispatcher(2, self.shortcut)
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.server = create_server(
            self.application, map=self.sockets, _dispatcher=self.dispatcher, sockets=[listener], **adjustments
        )
        self.server.channel_class = Channel
        self.loop = threading.Thread(target=self.sockets.run, daemon=True)
        self.loop.start()

    def shortcut(self, path, query, cookies):
        return {"/same": b"", "/changed": f"{query} {cookies}".encode()}.get(path)

    def application(self, environ, start_response):
        self.asked.append(environ["PATH_INFO"])
        if environ["PATH_INFO"] == "/held":
            self.held.release()
            self.release.wait(30)
        body = b"x" * LARGE if environ["PATH_INFO"] == "/large" else b"page"
        start_response("200 OK", [("Content-Length", str(len(body)))])
        return [body]

    def close(self):
        self.release.set()
        self.dispatcher.stop()
        self.server.trigger.pull_trigger(lambda: [each.close() for each in list(self.sockets.values())])
        self.loop.join(10)


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(**adjustments):
            served = stack.enter_context(closing(Served(**adjustments)))
            served.connect = lambda: stack.enter_context(
                closing(HTTPConnection("127.0.0.1", served.port, timeout=30))
            )
            return served

        yield start


def ask(connection, path, method="GET", **headers):
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def exchange(served, request):
    """All that the server sends before it hangs up."""
    with socket.create_connection(("127.0.0.1", served.port), timeout=30) as plain:
        plain.sendall(request)
        return b"".join(iter(lambda: plain.recv(65536), b""))


def test_one_connection_carries_short_cuts_pages_and_large_files_in_turn(serve):
    connection = serve().connect()
    assert ask(connection, "/same") == (204, b"")
    first = connection.sock
    assert ask(connection, "/large") == (200, b"x" * LARGE)
    assert ask(connection, "/changed?seen=1", Cookie="a=b") == (200, b"seen=1 a=b")
    assert ask(connection, "/same", "POST") == (200, b"page")
    assert connection.sock is first


@pytest.mark.parametrize("rest", [b"HTTP/1.0", b"HTTP/1.1\r\nConnection: close"])
def test_a_proxy_that_keeps_no_connection_is_answered_and_hung_up_on(serve, rest):
    answer = exchange(serve(), b"GET /same %s\r\n\r\n" % rest)
    assert answer.startswith(b"HTTP/1.1 204") and b"no-store" in answer and b"Connection: close" in answer


def statuses(answers):
    return [int(answer[:3]) for answer in answers.split(b"HTTP/1.1 ")[1:]]


def test_requests_sent_at_once_are_answered_in_order_and_once_each(serve, monkeypatch):
    served, send = serve(), Channel.send

    def send_and_give_way(channel, data, **options):
        # The loop gets its turn just when a thread has sent bytes and not yet struck them off.
        sent = send(channel, data, **options)
        if threading.current_thread() is not served.loop:
            served.server.pull_trigger()
            time.sleep(0.05)
        return sent

    monkeypatch.setattr(Channel, "send", send_and_give_way)
    paths = [b"/same", b"/page", b"/changed?2", b"/page"]
    request = b"".join(b"GET %s HTTP/1.1\r\n\r\n" % path for path in paths)
    answers = exchange(served, request + b"GET /same HTTP/1.1\r\nConnection: close\r\n\r\n")
    assert statuses(answers) == [204, 200, 200, 200, 204]


@pytest.mark.parametrize("then", [b"GET /same", b"POST /page"])
def test_nothing_is_answered_after_a_request_to_hang_up(serve, then):
    served = serve()
    answers = exchange(served, b"GET /same HTTP/1.1\r\nConnection: close\r\n\r\n%s HTTP/1.1\r\n\r\n" % then)
    assert statuses(answers) == [204]
    assert ask(served.connect(), "/other") == (200, b"page")
    assert served.asked == ["/other"]


def test_a_request_that_cannot_be_read_is_refused_and_the_server_goes_on(serve):
    served = serve()
    assert b" 400 " in exchange(served, b"nonsense\r\nno header\r\n\r\n")
    assert ask(served.connect(), "/same") == (204, b"")


def test_refreshes_hold_up_no_page_and_pages_no_poll(serve):
    served = serve()
    for _ in range(3):
        served.connect().request("GET", "/held", headers={"X-Live": "1"})
    assert served.held.acquire(timeout=30)
    assert ask(served.connect(), "/page") == (200, b"page")
    for _ in range(2):
        served.connect().request("GET", "/held")
        assert served.held.acquire(timeout=30)
    assert ask(served.connect(), "/same") == (204, b"")


def test_campaigns_take_turns_at_refreshing(serve):
    served = serve()
    served.connect().request("GET", "/held", headers={"X-Live": "1"})
    assert served.held.acquire(timeout=30)
    for count, campaign in enumerate("11123", 1):
        served.connect().request("GET", f"/campaigns/{campaign}/plan/", headers={"X-Live": "1"})
        wait_until(lambda count=count: len(served.dispatcher.refreshes.queue) == count, "it to queue")
    served.release.set()
    wait_until(lambda: len(served.asked) == 6, "every refresh")
    assert [path.split("/")[2] for path in served.asked[1:]] == list("12311")


def test_a_head_request_gets_no_body(serve):
    answer = exchange(serve(), b"HEAD /page HTTP/1.1\r\nConnection: close\r\n\r\n")
    assert b"Content-Length: 4" in answer and answer.endswith(b"\r\n\r\n")


def test_idle_connections_are_not_asked_about_at_each_request(serve, monkeypatch):
    served, asked = serve(connection_limit=200), []
    for connection in [served.connect() for _ in range(100)]:
        ask(connection, "/same")
    readable = Channel.readable
    monkeypatch.setattr("insurgency.host.eventloop.REVIEW_SECONDS", 600)
    monkeypatch.setattr(Channel, "readable", lambda self: asked.append(self) or readable(self))
    for _ in range(50):
        ask(connection, "/page")
    assert len(asked) < 50 * 10


def test_a_connection_left_idle_is_closed_and_makes_room_for_another(serve):
    # The listener and the trigger count as two.
    served = serve(connection_limit=3, channel_timeout=1, cleanup_interval=1)
    idle = served.connect()
    ask(idle, "/same")
    assert ask(served.connect(), "/page") == (200, b"page")
    assert idle.sock.recv(1) == b""


def test_a_reader_who_hangs_up_early_leaves_no_connection_behind(serve):
    served = serve()
    for path in ("/held", "/large", "/same"):
        connection = served.connect()
        connection.request("GET", path)
        connection.close()
    assert served.held.acquire(timeout=30)
    served.release.set()
    wait_until(lambda: len(served.sockets) == 2, "the connections to be closed")
