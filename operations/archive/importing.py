"""Making a new campaign from an archive: all of it, or nothing."""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tribes.errors import Refused
from tribes.models import Account, Campaign, Role, Seat
from tribes.seats.invitations import invite_to_seat, join
from tribes.seats.services import add_seat
from tribes.viewers import Audience, Viewer

from ..campaigns.services import require_room_for_a_campaign
from ..fairness.differences import Difference
from ..fairness.happenings import SeedsLeftBehind
from ..fairness.verification import verify
from ..game import play
from ..log.happening import decode
from ..models import Operation, Phase
from ..models.orders import MAX_NOTE
from ..phases.happenings import PlansSealed
from ..phases.seeds import draw_seeds
from ..scene import Scene
from .checks import flaws
from .document import Archive
from .files import inconsistent
from .rows import BATCH, store
from .sections import Sight, sections

DOUBLE_CLICK = timedelta(seconds=10)


@transaction.atomic
def import_archive(archive: Archive) -> Campaign:
    """A new campaign whose seats are all unclaimed. Raises `Refused` with the cause."""
    if flaw := next(flaws(archive), None):
        raise inconsistent(flaw)
    gms_copy = archive.copy == Sight.GM
    try:
        campaign = store(archive.campaign)
        verify(campaign.pk, seeds_withheld=gms_copy)
        _check_words(campaign)
    except Difference as difference:
        raise inconsistent(difference) from None
    for name, data in archive.campaign.sections.items():
        section = sections()[name]
        try:
            section.load(campaign, msgspec.json.decode(data, type=section.type))
        except (msgspec.DecodeError, Refused) as error:
            raise inconsistent(f"sections.{name}: {error}") from None
    if gms_copy:
        _make_up_for_what_was_left_out(campaign)
    campaign.refresh_from_db()
    return campaign


def _check_words(campaign: Campaign) -> None:
    """An event that cannot be put into words would break every page that shows it."""
    scene = Scene(Viewer.unseated(campaign))
    for event in campaign.events.exclude(audience=Audience.NOBODY).iterator():
        try:
            scene.entry(event).words  # noqa: B018
        except (LookupError, ValueError, TypeError, NotImplementedError) as error:
            raise Difference.at(event, _("Its data cannot be read: %(cause)s") % {"cause": error}) from None


def _make_up_for_what_was_left_out(campaign: Campaign) -> None:
    _draft_sealed_plans(campaign)
    # Otherwise the sweep would seal an empty plan before a player could claim a seat.
    campaign.rounds.filter(phase=Phase.PLANNING, deadline__lte=timezone.now()).update(deadline=None)
    if campaign.revealed:
        # No seed is secret any more, so this copy must have them all.
        try:
            verify(campaign.pk)
        except Difference as difference:
            raise inconsistent(difference) from None
        return
    with play(campaign.pk) as game:
        game.record(SeedsLeftBehind())
        draw_seeds(game)


def _draft_sealed_plans(campaign: Campaign) -> None:
    """Give each sealed round the drafts that undoing its seal would reopen."""
    rounds = {row.number: row for row in campaign.rounds.filter(plan_revision=0)}
    drafts = []
    for event in campaign.events.filter(kind=PlansSealed.kind, undone=False):
        sealed, row = decode(event.kind, event.data), rounds.get(event.round)
        if row and isinstance(sealed, PlansSealed):
            row.plan_revision = len(sealed.orders)
            drafts += [
                Operation(
                    round=row,
                    number=number,
                    version=number,
                    type=order.type,
                    habitat=order.habitat,
                    cells=list(order.cells),
                    disinformation=order.disinformation,
                    scouting=order.scouting,
                    note=sealed.notes.get(order.id, "")[:MAX_NOTE],
                    changed_at=event.at,
                )
                for number, order in enumerate(sealed.orders, 1)
            ]
    Operation.objects.bulk_create(drafts, BATCH)
    campaign.rounds.bulk_update(rounds.values(), ["plan_revision"], BATCH)


@transaction.atomic
def import_and_sit(archive: Archive, account: Account) -> Seat:
    """Import, and give the account the seat that runs the table."""
    Account.objects.select_for_update().get(pk=account.pk)
    require_room_for_a_campaign(account)
    campaign = import_archive(archive)
    if twin := _just_imported(archive, account):
        transaction.set_rollback(True)
        return twin
    seats = campaign.seats.filter(left_at=None)
    seat = seats.filter(role=Role.GM).first() or seats.filter(organiser=True).first()
    return join(invite_to_seat(seat), account) if seat else add_seat(campaign, account, Role.GM)


def _just_imported(archive: Archive, account: Account) -> Seat | None:
    """The seat that the first click of a double click took."""
    record = archive.campaign
    return account.seats.filter(
        left_at=None,
        joined_at__gt=timezone.now() - DOUBLE_CLICK,
        campaign__deleted_at=None,
        campaign__name=record.name,
        campaign__created_at=record.created_at,
        campaign__events__sequence=len(record.log),
        campaign__events__at=record.log[-1].at,
        # Only an imported seat has a link that was made for it.
        invitations__isnull=False,
    ).first()
