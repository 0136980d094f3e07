"""uvicorn around Django, set up for many held connections and for stopping cleanly."""

import asyncio
import errno
import gc
import socket
import sys
from contextlib import nullcontext, suppress
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import get_resolver

from insurgency.errors import HostError
from insurgency.host import intake, shares, sockets
from insurgency.host.holding import Holding, Look
from insurgency.host.shares import Identify

THREADS = 10
CONNECTIONS = 8000
# A flood of new connections is taken in batches of this size, and open pages are served between them.
ACCEPTED_AT_ONCE = 20
# This is longer than Caddy keeps an idle connection, so Caddy never sends on one that is being closed.
IDLE_SECONDS = 130
FINISH_SECONDS = 5
# A busy thread, such as a forecast, may keep the others waiting this long for Python's lock, after each of
# their queries or reads. Windows waits in whole milliseconds, so a thread that asks for less spins.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002


class _Beside(uvicorn.Server):
    """Serves one further socket, and leaves Ctrl-C to the main server."""

    def capture_signals(self) -> Any:
        return nullcontext()


class Server:
    # Another thread may replace this set. A socket that drops out of it is closed, with its connections.
    further_listeners: frozenset[socket.socket] = frozenset()

    def __init__(
        self, listener: socket.socket, wsgi: Any, look: Look, identify: Identify, threads: int = THREADS
    ) -> None:
        self._listener = listener
        self._polls = Holding(shares.on_threads(wsgi, threads), look)
        app = shares.in_shares(intake.whole_bodies(self._polls), identify)
        app = intake.behind_proxy(app, settings.TRUSTED_PROXY, https=settings.HTTPS)
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            # uvicorn's warnings are about visitors' malformed requests, which no host can mend.
            log_level="error",
            access_log=False,
            limit_concurrency=CONNECTIONS,
            backlog=ACCEPTED_AT_ONCE,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=FINISH_SECONDS,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Returns on Ctrl-C or `stop`, once the requests in hand are answered."""
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=sockets.new_event_loop) as runner:
            runner.run(self._serve())

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    async def _serve(self) -> None:
        beside: dict[socket.socket, _Beside] = {}

        def follow(wanted: frozenset[socket.socket]) -> None:
            for listener in wanted - beside.keys():
                beside[listener] = _Beside(self._uvicorn.config)
                tasks.create_task(beside[listener].serve([listener]))
            for listener in beside.keys() - wanted:
                beside.pop(listener).should_exit = True

        async def let_go_on_stopping() -> None:
            while not self._uvicorn.should_exit:
                follow(self.further_listeners)
                await asyncio.sleep(0.1)
            follow(frozenset())
            self._polls.let_go()

        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self._polls.keep_watch())
            tasks.create_task(let_go_on_stopping())
            # uvicorn raises the signal that stopped it once more.
            with suppress(KeyboardInterrupt):
                await self._uvicorn.serve([self._listener])
            watching.cancel()


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = sockets.Listener(family, fileno=socket.create_server((host, port), family=family).detach())
    except OSError as error:
        other = f"--port {port + 1 if 1024 <= port < 65535 else 8000}"
        if error.errno == errno.EADDRINUSE:
            raise HostError(
                f"Port {port} is already in use. If Insurgency is running in another window, use that one; "
                f"otherwise choose another port, as in {other}."
            ) from error
        if error.errno == errno.EACCES:
            raise HostError(f"This user may not listen on port {port}. Try {other}.") from error
        raise HostError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
    # Connections inherit TCP_NODELAY. asyncio does not set it here, and each reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def build(listener: socket.socket, look: Look, identify: Identify, threads: int = THREADS) -> Server:
    _allow_open_files(CONNECTIONS + 200)
    application = get_internal_wsgi_application()
    # Load every view and the queue's client now, so that a fault shows at start-up and nobody waits for it.
    _ = get_resolver().url_patterns
    if settings.REDIS_URL:
        import_module("kombu.transport.redis")
    # What is loaded by now lives until exit. Freezing it shortens full collections, which stop all threads.
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    return Server(listener, application, look, identify, threads)


def _allow_open_files(wanted: int) -> None:
    """Raises the limit on open files, which macOS sets to 256 for a new process."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
