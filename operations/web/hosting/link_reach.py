"""What a campaign's pages say about who can open their links."""

from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.http import HttpRequest

from insurgency.host import reach
from insurgency.host.stored import Reach, stored
from tribes.links import is_local, site_root


@dataclass(frozen=True)
class LinkReach:
    state: Literal["unasked", "being-opened", "no-network", "local", "room", "blocked", "open"]

    @property
    def is_worth_showing(self) -> bool:
        """A link is shown only once the host has said who will play, and the link works for them."""
        return self.state not in ("unasked", "being-opened")


def link_reach(request: HttpRequest) -> LinkReach:
    now, is_host = stored(), getattr(request.user, "is_host", False)
    if settings.PUBLIC_URL:
        return LinkReach("local" if is_local(settings.PUBLIC_URL) else "open")
    if now.address:
        return LinkReach("blocked" if blocked_address() else "open")
    if is_host and now.reach is Reach.TOWNS:
        return LinkReach("being-opened")
    if not is_local(site_root(request)):
        return LinkReach("room" if reach.doors else "open")
    if now.room and reach.doors:
        return LinkReach("no-network")
    return LinkReach("unasked" if is_host and reach.doors and now.reach is None else "local")


def blocked_address() -> reach.AddressCheck | None:
    """Returns what is wrong with the address that invitations already carry, if anything."""
    found = reach.last_finding()
    return found if found and found.obstacle and stored().address else None
