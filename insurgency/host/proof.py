"""Proves that an address leads to this very installation, by sending a request around and seeing it arrive.

The request names a file that exists only meanwhile, and whichever web process receives it writes there what
it saw. So no answer from outside is believed or shown, and a copy of this installation cannot pass for it.
"""

import re
import secrets
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import msgspec
import urllib3
from django.conf import settings

from insurgency.files import make_private_folder

from .obstacles import Blocked, ReachObstacle

PATH = "/host/proof/"
PUBLIC_DNS = "https://cloudflare-dns.com/dns-query"
SECONDS = 15
# This address is reserved for examples, so no real visitor has it.
_MADE_UP_VISITOR = "192.0.2.1"
_IPV4_RECORD = 1


class Arrival(msgspec.Struct):
    host: str
    forwarded_for: str

    @property
    def names_visitors(self) -> bool:
        """Says whether the proxy replaced the made-up visitor. If it did not, anyone could pose as anyone."""
        return self.forwarded_for not in ("", _MADE_UP_VISITOR)


class _Record(msgspec.Struct):
    type: int
    data: str


class _DnsReply(msgspec.Struct, rename="pascal"):
    status: int
    answer: list[_Record] = []


def _folder() -> Path:
    return Path(settings.CACHE_DIR, "proofs")


def note_arrival(token: str, arrival: Arrival) -> bool:
    """Returns whether a proof is waiting for this token."""
    with suppress(FileNotFoundError):
        if re.fullmatch("[0-9a-f]{32}", token):
            with (_folder() / token).open("r+b") as file:
                return bool(file.write(msgspec.json.encode(arrival)))
    return False


def prove(url: str, *, by_public_dns: bool = False) -> Arrival:
    """Proves that `url` leads here, or raises `Blocked`.

    Tailscale resolves its own names on this computer, so only public DNS shows the route that players take.
    """
    parts = urlsplit(url)
    name = parts.hostname or ""
    origin = url.replace(name, _public_address(name), 1) if by_public_dns else url
    headers = {"Host": parts.netloc, "X-Forwarded-For": _MADE_UP_VISITOR}
    with urllib3.PoolManager(server_hostname=name, timeout=SECONDS) as pool, _awaited() as file:
        address = f"{origin}{PATH}{file.name}"
        try:
            reply = pool.request("GET", address, headers=headers, retries=False, preload_content=False)
        except urllib3.exceptions.HTTPError as error:
            raise Blocked(_obstacle_behind(error)) from error
        reply.close()
        seen = file.read_bytes()
    if not seen:
        # With 502, 503 or 504 a proxy says that it could not reach what is behind it.
        raise Blocked(ReachObstacle.NO_ANSWER if reply.status in (502, 503, 504) else ReachObstacle.ELSEWHERE)
    arrival = msgspec.json.decode(seen, type=Arrival)
    if arrival.host.lower() != parts.netloc:
        raise Blocked(ReachObstacle.NAME_LOST)
    return arrival


@contextmanager
def _awaited() -> Iterator[Path]:
    make_private_folder(_folder())
    file = _folder() / secrets.token_hex(16)
    file.touch()
    try:
        yield file
    finally:
        file.unlink()


def _obstacle_behind(error: Exception) -> ReachObstacle:
    if isinstance(error.__cause__, socket.gaierror):
        return ReachObstacle.UNKNOWN_NAME
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in error.args):
        return ReachObstacle.CERTIFICATE
    return ReachObstacle.NO_ANSWER


def _public_address(name: str) -> str:
    question = f"{PUBLIC_DNS}?{urlencode({'name': name, 'type': 'A'})}"
    try:
        with urllib3.PoolManager(headers={"Accept": "application/dns-json"}, timeout=SECONDS) as pool:
            reply = pool.request("GET", question, retries=False)
        records = msgspec.json.decode(reply.data, type=_DnsReply).answer
    except (urllib3.exceptions.HTTPError, msgspec.DecodeError) as error:
        raise Blocked(ReachObstacle.OFFLINE) from error
    for record in records:
        if record.type == _IPV4_RECORD:
            return record.data
    raise Blocked(ReachObstacle.NOT_YET_KNOWN)
