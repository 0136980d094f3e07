from datetime import timedelta
from typing import TYPE_CHECKING

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

if TYPE_CHECKING:
    from .seats import Invitation, Seat

TAKE_BACK_WITHIN = timedelta(days=7)


class Account(AbstractUser):
    language = models.CharField(max_length=10, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    wants_mail = models.BooleanField(default=True)
    # The play screen opens with three welcome cards once, and gives tips until they are turned off.
    was_welcomed = models.BooleanField(default=False)
    wants_tips = models.BooleanField(default=True)
    # A guest has typed only this name. They have no password, and a username that nobody sees.
    guest_name = models.CharField(max_length=30, blank=True)
    # A new salt ends a guest's personal link, and leaves their devices signed in.
    link_salt = models.CharField(max_length=32, blank=True)
    # These are hashes of the links that earlier servers made for the account. See accounts/proofs.py.
    carried_proofs = models.JSONField(default=list, blank=True)
    # An account that a campaign's invitation created may start none until the host invites it as a GM.
    may_start_campaigns = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.guest_name or self.username

    @property
    def is_host(self) -> bool:
        """The host is the installation's first account. Being the host opens no campaign."""
        return self.is_superuser

    @property
    def has_earlier_mail(self) -> bool:
        """Says whether notices still go to the address that one of its seats had before it was regained."""
        return not self.email and self.seats.filter(left_at=None).exclude(earlier_mail="").exists()

    def seats_at_tables(self) -> models.QuerySet["Seat"]:
        """Returns the seats that the account holds now, apart from the one in its lesson."""
        return self.seats.filter(left_at=None, campaign__deleted_at=None, campaign__is_lesson=False)

    def links_to_take_back(self) -> models.QuerySet["Invitation"]:
        """Returns the links by which someone took over this account's seats, while that can be undone."""
        recent = self.replacing_links.filter(revoked_at__gt=timezone.now() - TAKE_BACK_WITHIN)
        unchanged = recent.filter(seat__removed=False, seat__role=F("role"), campaign__deleted_at=None)
        # A seat that has since become an organiser's cannot be taken back, as that would gain them rights.
        no_more = Q(seat__organiser=False) | Q(helper__organiser=True) | Q(helper__role="gm")
        return unchanged.filter(no_more).exclude(seat__account=self).order_by("revoked_at")
