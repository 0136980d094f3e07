"""Who can reach the game: the host's choice, and regular checks of the address for other towns."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from django.conf import settings
from django.utils import timezone

from insurgency.errors import HostError
from insurgency.files import written_whole

from . import tailscale
from .doors import Doors
from .obstacles import Blocked, ReachObstacle
from .proof import prove
from .stored import Reach, store, stored

logger = logging.getLogger(__name__)

LOOK_SECONDS = 5
REST_WHILE_WELL = timedelta(minutes=5)
REST_WHILE_BLOCKED = timedelta(seconds=15)

# `web` and `serve --host` have no `Doors`, since there this process may not change what it listens on.
doors: Doors | None = None
# A check that ends late must not undo the choice that was made meanwhile.
_one_at_a_time = threading.RLock()


class AddressCheck(msgspec.Struct, frozen=True):
    at: datetime
    obstacle: ReachObstacle | None = None
    link: str = ""
    detail: str = ""


def _file() -> Path:
    return Path(settings.CACHE_DIR, "reach.json")


def last_finding() -> AddressCheck | None:
    with suppress(OSError, msgspec.DecodeError):
        if _is_watched():
            return msgspec.json.decode(_file().read_bytes(), type=AddressCheck)
    return None


def _is_watched() -> bool:
    return not settings.PUBLIC_URL and bool(stored().address or stored().tunnel_port)


def _note(finding: AddressCheck) -> AddressCheck:
    with written_whole(_file()) as draft:
        draft.write_bytes(msgspec.json.encode(finding))
    return finding


def stay_near(answer: Reach) -> None:
    """Limits the game to this computer or this room, which closes it to other towns."""
    with _one_at_a_time:
        _close_tunnel()
        store(reach=answer, address="", names_visitors=False)
        set_room(answer is Reach.ROOM)


def set_room(is_open: bool) -> None:
    store(room=is_open)
    if doors:
        doors.refresh()


def use_tunnel(opened_by: Doors) -> None:
    """Starts setting up the tunnel. Later checks carry on as the host installs and sets up Tailscale."""
    with _one_at_a_time:
        opened_by.tunnel_port()
        store(reach=Reach.TOWNS)
        check()


def use_address(url: str) -> None:
    """Raises `Blocked`, and changes nothing, unless the address leads here."""
    with _one_at_a_time:
        arrival = prove(url)
        # The tunnel stays open if the host has entered the tunnel's own address.
        if url != stored().address:
            _close_tunnel()
        store(reach=Reach.TOWNS, address=url, names_visitors=arrival.names_visitors)
        _note(AddressCheck(timezone.now()))


def _close_tunnel() -> None:
    if port := stored().tunnel_port:
        store(tunnel_port=0)
        if doors:
            doors.refresh()
        # Nothing listens at that port any more, so a tunnel that cannot be removed now leads nowhere.
        with suppress(Blocked):
            tailscale.close_funnel(port)


def check() -> AddressCheck | None:
    """Proves the address for other towns again, if there is one, after opening the tunnel if that is due."""
    with _one_at_a_time:
        if not _is_watched():
            return None
        before = stored()
        try:
            url = _open_tunnel(doors) if doors and before.tunnel_port else before.address
            if not url:
                return None
            arrival = prove(url, by_public_dns=bool(before.tunnel_port))
        except Blocked as blocked:
            return _note(AddressCheck(timezone.now(), blocked.obstacle, blocked.link, blocked.detail))
        # Another web process may have taken a new choice meanwhile.
        changed = (url, arrival.names_visitors) != (before.address, before.names_visitors)
        if changed and stored().address == before.address:
            store(address=url, names_visitors=arrival.names_visitors)
        return _note(AddressCheck(timezone.now()))


def _open_tunnel(opened_by: Doors) -> str:
    former, port = stored().tunnel_port, opened_by.tunnel_port()
    if port != former:
        # Another program has taken the former port, and the internet must not be led to that program.
        tailscale.close_funnel(former)
    return tailscale.open_funnel(port)


def _is_due() -> bool:
    """Says whether the next check is due. It uses the wall clock, which also runs while a laptop sleeps."""
    if (found := last_finding()) is None:
        return True
    return abs(timezone.now() - found.at) >= (REST_WHILE_BLOCKED if found.obstacle else REST_WHILE_WELL)


def _keep_watch(stopping: threading.Event) -> None:
    reported = ""
    while not stopping.is_set():
        try:
            if doors:
                doors.refresh()
            if _is_due():
                check()
        except (OSError, HostError) as error:
            if str(error) != reported:
                logger.error("The game's address could not be checked: %s", reported := str(error))
        stopping.wait(LOOK_SECONDS)


@contextmanager
def watching(own_doors: Doors | None = None) -> Iterator[None]:
    global doors
    doors, stopping = own_doors, threading.Event()
    # A finding from before the last stop may no longer be true.
    _file().unlink(missing_ok=True)
    if doors:
        doors.refresh()
    threading.Thread(target=_keep_watch, args=[stopping], name="reach", daemon=True).start()
    try:
        yield
    finally:
        doors = None
        stopping.set()
