"""The extra sockets that `serve` opens and closes while it runs, for the local network and for the tunnel."""

import secrets
import socket
import threading
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings

from insurgency.errors import HostError

from . import address, lan, webserver
from .stored import store, stored

# The tunnel stays set up while the game is stopped, so it must lead to a port that no other program would
# choose. Systems hand out only higher ones by themselves.
TUNNEL_PORTS = range(20_000, 32_000)


class Doors:
    """With `lan_flag` the server listens on every address, so the local network cannot be shut out."""

    def __init__(self, server: webserver.Server, port: int, *, lan_flag: bool = False) -> None:
        self._server, self._port, self.lan_flag = server, port, lan_flag
        self._open: dict[tuple[str, int], socket.socket] = {}
        self._lock = threading.RLock()
        self.local_url = f"http://127.0.0.1:{port}"
        # The address that phones are likeliest to reach comes first.
        self.room_urls: list[str] = []

    def refresh(self) -> None:
        """Opens and closes sockets to match the host's choice and this computer's present network."""
        with self._lock:
            # INSURGENCY_URL wins over all that was chosen in the browser.
            room, tunnel = (False, 0) if settings.PUBLIC_URL else (stored().room, stored().tunnel_port)
            ips = lan.addresses() if room or self.lan_flag else []
            # Listening on a public address would open the game to the whole internet.
            ips = [ip for ip in ips if self.lan_flag or ip_address(ip).is_private]
            wanted = set() if self.lan_flag else {(ip, self._port) for ip in ips}
            self._listen_on(wanted | ({("127.0.0.1", tunnel)} if tunnel else set()))
            ips = [ip for ip in ips if self.lan_flag or (ip, self._port) in self._open]
            self.room_urls = [f"http://{ip}:{self._port}" for ip in ips]
            address.answer_in_the_room_to([*ips, *lan.names()] if ips else [])
            address.share(self.room_urls[0] if ips else self.local_url)

    def tunnel_port(self) -> int:
        """Returns a port on which this server listens for the tunnel: its former one, or else a new one."""
        with self._lock:
            self.refresh()
            for _attempt in range(20):
                if ("127.0.0.1", stored().tunnel_port) in self._open:
                    return stored().tunnel_port
                store(tunnel_port=secrets.choice(TUNNEL_PORTS))
                self.refresh()
        raise HostError("No port is free for the tunnel.")

    def _listen_on(self, wanted: set[tuple[str, int]]) -> None:
        for place in wanted - self._open.keys():
            with suppress(HostError):  # If another program has the port, the next refresh tries again.
                self._open[place] = webserver.listen(*place)
        self._open = {place: listener for place, listener in self._open.items() if place in wanted}
        self._server.further_listeners = frozenset(self._open.values())
