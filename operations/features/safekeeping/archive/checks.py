"""Checks that an archive's parts agree before they are stored. `verify` checks the log afterwards."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.core.exceptions import ValidationError
from django.db.models import Field
from django.utils.translation import gettext as _

from insurgency.rules.checks import problems
from operations.models import Phase
from operations.play.invitations import MAX_SEATS
from tribes.models import Campaign, Role

from . import document as d
from .document import Sight
from .sections import SECTIONS


def flaws(archive: d.Archive) -> Iterator[str]:
    record = archive.campaign
    yield from _options(record.options)
    yield from _twice("tribes", (tribe.key for tribe in record.tribes))
    yield from _twice("cells", (cell.key for cell in record.cells))
    yield from _counted("cells", [cell.number for cell in record.cells], 0)
    yield from _seats(record.seats)
    yield from _counted("editions", [edition.number for edition in record.editions], 1)
    for edition in record.editions:
        for problem in problems(edition.ruleset):
            about = {"number": edition.number, "cause": _(problem.text) % problem.about}
            yield _("Edition %(number)s of the house rules: %(cause)s") % about
    yield from _counted("rounds", [row.number for row in record.rounds], record.rounds[0].number)
    seats = {None, *(seat.number for seat in record.seats)}
    for row in record.rounds:
        if row.edition > len(record.editions):
            yield _("Edition %(number)s of the house rules is missing.") % {"number": row.edition}
        if row.resistance_plan is None and archive.copy == Sight.WHOLE:
            yield _("%(place)s is missing.") % {"place": f"rounds.{row.number}.resistance_plan"}
        if row.resistance_plan:
            yield from _plan(row.number, row.resistance_plan, seats)
        yield from _plan(row.number, row.watcher_plan, seats)
    yield from _pending(record)
    for name in sorted(record.sections.keys() - SECTIONS.keys()):
        yield _unknown(f"sections.{name}")


def _unknown(place: str) -> str:
    return _("This version of Insurgency does not know %(place)s. A newer one may.") % {"place": place}


def _twice(place: str, keys: Iterable[object]) -> Iterator[str]:
    for key, count in Counter(keys).items():
        if count > 1:
            yield _("“%(key)s” is in %(place)s twice.") % {"key": key, "place": place}


def _counted(place: str, numbers: list[int], first: int) -> Iterator[str]:
    if numbers != list(range(first, first + len(numbers))):
        yield _("The numbers in %(place)s must count up from %(first)s with no gap.") % {
            "place": place,
            "first": first,
        }


def _options(options: dict[str, d.Option]) -> Iterator[str]:
    for name, value in options.items():
        field = Campaign._meta.get_field(name) if name in Campaign.OPTIONS else None
        if not isinstance(field, Field):
            yield _unknown(f"options.{name}")
            continue
        try:
            cleaned = field.clean(value, None)
        except ValidationError as error:
            yield f"options.{name}: {' '.join(error.messages)}"
        else:
            if type(cleaned) is not type(value) or (value is None and not field.null):
                yield _("%(place)s has a value of the wrong type.") % {"place": f"options.{name}"}


def _seats(seats: list[d.SeatRecord]) -> Iterator[str]:
    yield from _twice("seats", (seat.number for seat in seats))
    present = [seat.role for seat in seats if seat.left_at is None]
    if present.count(Role.GM) > 1:
        yield _("The table has more than one GM.")
    if len(present) > MAX_SEATS:
        yield _("The table has more than %(limit)s seats.") % {"limit": MAX_SEATS}


def _plan(number: int, plan: d.ResistancePlan | d.WatcherPlan, seats: set[int | None]) -> Iterator[str]:
    yield from _twice(f"rounds.{number}", (order.number for order in plan.orders))
    for order in plan.orders:
        about = {"order": order.number, "round": number}
        if not order.number <= order.version <= plan.revision:
            yield _("Order %(order)s of round %(round)s is newer than its plan.") % about
        if order.changed_by not in seats:
            yield _("Order %(order)s of round %(round)s was changed by a seat that is not there.") % about


def _pending(record: d.CampaignRecord) -> Iterator[str]:
    if pending := record.pending:
        phase = next((row.phase for row in record.rounds if row.number == record.round), None)
        if record.ended or pending.phase != phase or (pending.reason and phase != Phase.PLANNING):
            yield _("The pending phase is not the one that the round is in.")
