"""Who the seal is waiting for."""

from collections.abc import Iterable

from tribes.models import Campaign, Role, Seat


def awaited_sides(campaign: Campaign, seats: Iterable[Seat]) -> dict[Role, list[Seat]]:
    """Each side that is not ready, with its seats that are not.

    A side on autopilot is always ready. Any other with nobody on it never is.
    """
    seated = list(seats)
    awaited = {}
    for role in (Role.PLAYER, Role.GM):
        side = [seat for seat in seated if seat.role == role]
        unready = [seat for seat in side if not seat.ready]
        if (unready or not side) and not campaign.on_autopilot(role):
            awaited[role] = unready
    return awaited
