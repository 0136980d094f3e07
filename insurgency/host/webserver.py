"""waitress, set up for many idle connections and for stopping cleanly."""

import errno
import gc
import select
import shutil
import signal
import socket
import sys
from argparse import ArgumentTypeError
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import get_resolver
from waitress.server import create_server

from insurgency.host import SWITCH_SECONDS, HostError
from insurgency.host.dispatching import Channel, Dispatcher, Shortcut
from insurgency.host.eventloop import Sockets
from insurgency.web.static import compressed_folder

THREADS = 6
# Without poll, as on Windows, one process can watch only 512 sockets.
CONNECTIONS = 2000 if hasattr(select, "poll") else 500


@dataclass(frozen=True)
class Server:
    sockets: Sockets
    dispatcher: Dispatcher

    def run(self) -> None:
        """Returns on Ctrl-C, once the requests in hand are answered."""
        sys.setswitchinterval(SWITCH_SECONDS)
        # What is loaded by now stays, and each full collection would stop every thread to go through it.
        gc.freeze()
        with suppress(SystemExit, KeyboardInterrupt):
            self.sockets.run()
        self.dispatcher.stop()


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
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


def build(listener: socket.socket, shortcut: Shortcut, threads: int = THREADS) -> Server:
    _allow_open_files(CONNECTIONS + 200)
    application = get_internal_wsgi_application()
    # Load every view and the queue's client now, so that a fault shows at start-up and nobody waits for it.
    _ = get_resolver().url_patterns
    if settings.REDIS_URL:
        import_module("kombu.transport.redis")
    _drop_old_static_files()
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy = {
            "trusted_proxy": settings.TRUSTED_PROXY,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    sockets, dispatcher = Sockets(), Dispatcher(threads, shortcut)
    server: Any = create_server(
        application,
        map=sockets,
        _dispatcher=dispatcher,
        sockets=[listener],
        connection_limit=CONNECTIONS,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        # A proxy that names no scheme would otherwise be redirected to HTTPS for ever.
        url_scheme="https" if settings.HTTPS else "http",
        ident="Insurgency",
        **proxy,
    )
    server.channel_class = Channel
    return Server(sockets, dispatcher)


def stop_on_signals() -> None:
    """Treat every polite request to stop as Ctrl-C."""
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)


def _allow_open_files(wanted: int) -> None:
    """macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def _drop_old_static_files() -> None:
    """The previous version stays, since a process that is being replaced may still serve it."""
    current = compressed_folder()
    others = [folder for folder in current.parent.glob("*") if folder != current]
    with suppress(FileNotFoundError):
        for folder in sorted(others, key=lambda folder: folder.stat().st_mtime)[:-1]:
            shutil.rmtree(folder, ignore_errors=True)
