"""Making a new campaign from an archive: all of it, or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from operations.events.happening import read
from operations.events.phases import PlansSealed
from operations.features.checking.fairness.differences import Difference
from operations.features.checking.fairness.happenings import SeedsLeftBehind
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.deleting import erase
from operations.models import Operation, Round
from operations.models.orders import MAX_NOTE, WrittenOrder
from operations.play.admitting import recall_put_away
from operations.play.clock import hold_the_clock
from operations.play.invitations import join, link_to_seat
from operations.play.seats import add_seat
from operations.play.seeds import draw_seeds
from operations.play.storage import count_against
from operations.state.database import in_batches
from operations.state.game import play
from operations.state.scene import Scene
from tribes.accounts.gms import require_right_to_start
from tribes.errors import Refused
from tribes.models import Account, Campaign, Role, Seat
from tribes.viewers import Audience, Viewer

from .checks import flaws
from .document import Archive, Sight
from .files import inconsistent
from .happenings import ArchiveImported
from .rows import begin, store
from .sections import PICTURE, SECTIONS


@contextmanager
def importing(
    archive: Archive, same_dice: bool = False, account: Account | None = None
) -> Iterator[Campaign]:
    """Make a new campaign whose seats are all unclaimed, or raise `Refused` with the cause.

    The campaign is stored and checked while hidden, outside the lock. The `with` block runs in the short
    transaction that makes it visible. The campaign counts against the limits of `account`.
    """
    if flaw := next(flaws(archive), None):
        raise inconsistent(flaw)
    if same_dice and archive.copy == Sight.GM and not archive.campaign.revealed:
        raise Refused(
            "no-seeds", _("A GM's copy has no seeds of the dice to come, so it cannot roll the same dice.")
        )
    # The picture counts against the limit separately, when it is stored, since it can be replaced later.
    size = len(msgspec.json.encode(archive)) - len(archive.campaign.sections.get(PICTURE, b""))
    with transaction.atomic():
        campaign = begin(archive.campaign)
        if account:
            require_right_to_start(account)
            count_against(account, campaign, size)
    try:
        _fill(campaign, archive)
        with transaction.atomic():
            Campaign.with_partial.filter(pk=campaign.pk).update(partial=False)
            with play(campaign.pk) as game:
                hold_the_clock(game)
                recall_put_away(game)
                if not (same_dice or campaign.revealed):
                    game.record(SeedsLeftBehind() if archive.copy == Sight.GM else ArchiveImported())
                    draw_seeds(game)
            yield game.campaign
    except BaseException:
        if not Campaign.objects.filter(pk=campaign.pk).exists():
            erase(campaign.pk)
        raise


def _fill(campaign: Campaign, archive: Archive) -> None:
    gms_copy = archive.copy == Sight.GM
    try:
        store(campaign, archive.campaign)
        # Once all is revealed no seed is secret, so even the GM's copy must have them all.
        verify(campaign.pk, seeds_withheld=gms_copy and not campaign.revealed)
        _check_words(campaign)
    except Difference as difference:
        raise inconsistent(difference) from None
    for name, data in archive.campaign.sections.items():
        section = SECTIONS[name]
        try:
            section.load(campaign, msgspec.json.decode(data, type=section.type))
        except (msgspec.DecodeError, Refused) as error:
            raise inconsistent(f"sections.{name}: {error}") from None
    if gms_copy:
        _draft_sealed_plans(campaign)


def _check_words(campaign: Campaign) -> None:
    """An event that cannot be put into words would break every page that shows it."""
    scene = Scene(Viewer.unseated(campaign))
    for event in campaign.events.exclude(audience=Audience.NOBODY).iterator():
        try:
            scene.entry(event).words  # noqa: B018
        except (LookupError, ValueError, TypeError, NotImplementedError) as error:
            raise Difference.at(event, _("Its data cannot be read: %(cause)s") % {"cause": error}) from None


def _draft_sealed_plans(campaign: Campaign) -> None:
    """Give each sealed round the drafts that undoing its seal would reopen."""
    rounds = {row.number: row for row in campaign.rounds.filter(plan_revision=0)}
    drafts = []
    for event in campaign.events.filter(kind=PlansSealed.kind, undone=False):
        sealed, row = read(event), rounds.get(event.round)
        if row and isinstance(sealed, PlansSealed):
            row.plan_revision = len(sealed.orders)
            for number, order in enumerate(sealed.orders, 1):
                draft = Operation(round=row, number=number, version=number, changed_at=event.at)
                draft.say(WrittenOrder.of(order, sealed.notes.get(order.id, "")[:MAX_NOTE]))
                drafts.append(draft)
    in_batches(Operation.objects.bulk_create, drafts)
    in_batches(partial(Round.objects.bulk_update, fields=["plan_revision"]), rounds.values())


def import_and_sit(archive: Archive, account: Account) -> Seat:
    """Import, and give the account the seat that runs the table."""
    with importing(archive, account=account) as campaign:
        seats = campaign.seats.filter(left_at=None)
        seat = seats.filter(role=Role.GM).first() or seats.filter(organiser=True).first()
        seat = join(link_to_seat(seat), account) if seat else add_seat(campaign, account, Role.GM)
        seat.has_archive = True
        seat.save(update_fields=["has_archive"])
        return seat
