"""Restoring a backup, making its campaigns fit to play on, and handing one out to the host."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.contrib.sessions.models import Session
from django.db import transaction

from insurgency.errors import HostError
from insurgency.host import backups, pausing
from operations.events.campaigns import BackupDownloaded, BackupRestored
from operations.features.safekeeping import moving
from operations.features.safekeeping.forgetting.services import delete_again
from operations.play.seeds import draw_seeds
from operations.state.game import play
from operations.state.reusing import forget_everything
from tribes.models import Account, Campaign, Departure

from .access import Access, is_same_installation, present_access
from .carrying import carry_over


@dataclass(frozen=True)
class Restored:
    # `replaced` says where the replaced database is kept, if there was one.
    replaced: str
    # For these campaigns, nothing says who has had access since the backup.
    unknown: list[str]
    # A restore that completes a move from another server takes nothing back and closes nothing.
    moved_in: bool


def restore(backup: Path | IO[bytes], *, while_serving: bool = False) -> Restored:
    """Makes the backup the database. The work is done on a copy, so a restore cut short changes nothing."""
    if not while_serving and (port := backups.serving_port()):
        raise HostError(f"Insurgency is running on port {port}. Stop it first. Nothing was changed.")
    with pausing.paused() if while_serving else nullcontext(), backups.opened(backup) as copy:
        access, unknown = present_access(), []
        try:
            with backups.upgraded(copy), transaction.atomic():
                arrival = _move_to_complete(access)
                Departure.objects.all().delete()
                if arrival:
                    _move_in()
                else:
                    delete_again(access.deleted_accounts)
                    unknown = carry_over(access)
                    after_restore()
            replaced = backups.swap_in(copy, while_serving)
        finally:
            forget_everything()
        moving.settle(arrival)
    return Restored(replaced, unknown, moved_in=arrival is not None)


def _move_in() -> None:
    """Makes the database that another server has left fit to play on. Seats, links and dice stay the same."""
    # The sessions were signed with the other server's key, and their cookies belong to its address.
    Session.objects.all().delete()
    # The other server announced the download after taking this backup, so the backup lacks the notice.
    for host in Account.objects.filter(is_superuser=True):
        _tell_of_download(host)


def _move_to_complete(access: Access) -> Departure | None:
    """A departed server's backup moves the game in, if the game is new here or is coming back."""
    departure = Departure.objects.first()
    comes_back = departure and access.departed_at and departure.at > access.departed_at
    return departure if comes_back or not is_same_installation(access) else None


def hand_out_backup(host: Account) -> Path:
    """Return a current backup. Every table that still has secrets is told, since the file holds them."""
    # The backup comes first, so that no table is alarmed if it fails.
    backup = backups.back_up_if_changed()
    _tell_of_download(host)
    return backup


def _tell_of_download(host: Account) -> None:
    for campaign_id in list(Campaign.objects.filter(revealed=False).values_list("pk", flat=True)):
        with play(campaign_id) as game:
            game.record(BackupDownloaded(str(host)))


def after_restore(campaign_ids: Iterable[int] | None = None) -> int:
    """Draw new seeds, which play after the backup may have revealed. Return the number of campaigns."""
    # A revealed campaign rolls no more dice, and a lesson's seeds are no secret.
    campaigns = Campaign.objects.filter(revealed=False, is_lesson=False)
    if campaign_ids is not None:
        campaigns = campaigns.filter(pk__in=campaign_ids)
    found = list(campaigns.values_list("pk", flat=True))
    for campaign_id in found:
        with play(campaign_id) as game:
            game.record(BackupRestored(game.number, game.phase))
            draw_seeds(game)
    return len(found)
