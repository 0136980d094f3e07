"""Deleting an account. Its campaigns keep their history without its name, and can be played on."""

from datetime import datetime

from axes.models import AccessAttempt, AccessLog
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from operations.events.campaigns import BackupDownloaded, OrganiserNamed
from operations.events.happening import columns
from operations.features.safekeeping.deleting import mark_deleted
from operations.models import Event, Notice
from operations.play.seats import vacate
from operations.state.game import Game, play
from tribes.models import Account, Campaign, DeletedAccount, Seat

from .names import names_of, replace_names
from .reading import parting, possible_hosts


@transaction.atomic
def delete_account(account: Account, next_host: Account | None = None) -> None:
    if not Account.objects.select_for_update().filter(pk=account.pk).first():
        return
    if next_host and account.is_host:
        possible_hosts().filter(pk=next_host.pk).update(is_superuser=True)
    sat_at = Q(seats__account=account) | Q(invitations__replaced=account)
    with translation.override(account.language or translation.get_language()):
        for campaign in Campaign.objects.filter(sat_at).distinct().order_by("pk"):
            _forget_in(campaign, account)
        _forget_downloads(account)
    _forget_signing_in(account)
    DeletedAccount.objects.create(former_id=account.pk, date_joined=account.date_joined)
    # Deleting the account also deletes its tokens, Discord links and push subscriptions.
    Account.objects.filter(pk=account.pk).delete()


def delete_again(deleted: list[tuple[int, datetime]]) -> None:
    """In a restored backup, delete the accounts that were deleted after it was taken."""
    for former_id, date_joined in deleted:
        if account := Account.objects.filter(pk=former_id, date_joined=date_joined).first():
            delete_account(account)
        DeletedAccount.objects.get_or_create(former_id=former_id, date_joined=date_joined)


def _forget_downloads(host: Account) -> None:
    """Notices of a downloaded backup name the host at every table, even where the host has no seat."""
    named, nameless = (columns(BackupDownloaded(name)) for name in (str(host), _("Former member")))
    downloads = Event.objects.filter(kind=named["kind"], data=named["data"])
    told = Campaign.objects.filter(pk__in=downloads.values("campaign"))
    told.update(public_revision=F("public_revision") + 1)
    downloads.update(data=nameless["data"])


def _forget_in(campaign: Campaign, account: Account) -> None:
    with play(campaign.pk) as game:
        own = game.campaign.seats.filter(account=account)
        for seat in own.filter(left_at=None):
            _leave(game, seat)
    # Names are replaced in a second transaction, since the reactions to leaving may write the name too.
    with play(campaign.pk) as game:
        last = own.last() or Seat.objects.filter(invitations__replaced=account, campaign=campaign).last()
        stand_in = _("Former member %(number)s") % {"number": last.number if last else 1}
        # A demo's seats are named after their sides, so they hold no person's name.
        names = set() if campaign.sandbox else names_of(game, account)
        Notice.objects.filter(seat__in=own).delete()
        replace_names(game, account, names, stand_in)
    for copy_id in _copies_of(campaign):
        with play(copy_id) as game:
            # A copy in which the account has a seat is handled as a campaign of its own.
            if not game.campaign.seats.filter(account=account).exists():
                replace_names(game, account, names, stand_in)


def _copies_of(campaign: Campaign) -> list[int]:
    """Find a campaign's rehearsals and imports, whose first event has the same time to the microsecond."""
    began = campaign.events.filter(sequence=1).values("at")
    firsts = Event.objects.filter(campaign__in=Campaign.objects.exclude(pk=campaign.pk), sequence=1)
    return list(firsts.filter(at__in=began).values_list("campaign", flat=True))


def _leave(game: Game, seat: Seat) -> None:
    then = parting(seat)
    if then.outcome == "deleted" and not game.campaign.deleted_at:
        mark_deleted(game)
    if then.heir:
        game.seat_rows().filter(pk=then.heir.pk).update(organiser=True)
        game.record(OrganiserNamed(then.heir.name))
    game.campaign.invitations.filter(helper=seat, revoked_at=None).update(revoked_at=timezone.now())
    vacate(game, seat, "left")


def _forget_signing_in(account: Account) -> None:
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    own = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(account.pk)]
    Session.objects.filter(pk__in=own).delete()
    for log in (AccessAttempt, AccessLog):
        log.objects.filter(username__in=[account.username, account.email.lower()]).delete()
