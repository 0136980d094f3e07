"""Who may help a person back into their seat."""

from collections.abc import Sequence

from tribes.models import Role, Seat


def may_help(helper: Seat, seat: Seat, seats: Sequence[Seat]) -> bool:
    """A teammate knows its secrets already. Whoever runs the table helps only where there is none."""
    held = [each for each in seats if each.account_id]
    if helper == seat or helper not in held or seat not in held or seat.role == Role.GM:
        return False
    teammates = [each for each in held if each != seat and each.role == seat.role == Role.PLAYER]
    return helper in teammates if teammates else held[held.index(helper)].manages
