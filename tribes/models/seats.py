from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .campaigns import Campaign


class Role(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Seat(models.Model):
    """A place at a campaign's table. It outlasts its holder, and an imported one waits to be claimed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    # Seats are numbered within the campaign, so that pages and archives need no database id.
    number = models.PositiveIntegerField()
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=Role)
    # An organiser is a player who runs the table where there is no GM.
    organiser = models.BooleanField(default=False)
    # A newcomer to the Resistance is a spectator until they are let in to its secrets.
    waiting = models.BooleanField(default=False)
    # The holder imported the campaign, and so knows whatever its archive held.
    has_archive = models.BooleanField(default=False)
    # Notices went to this address before a helper's link gave the seat a new account. It is never shown,
    # since anyone may have used that link.
    earlier_mail = models.EmailField(blank=True)
    ready = models.BooleanField(default=False)
    # A player who is away is neither awaited nor reminded until this time.
    away_until = models.DateTimeField(null=True, blank=True)
    # The holder last saw the open plan at this time, so later changes are news to them.
    looked_at = models.DateTimeField(null=True, blank=True)
    # This is the last round whose result the holder has watched or skipped.
    watched_round = models.PositiveIntegerField(default=0)
    # The holder types in real dice on the mission page. None means that the campaign's setting applies.
    real_dice = models.BooleanField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)
    # The holder was removed by someone else, rather than leaving.
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(
                fields=["campaign", "account"], condition=Q(left_at=None), name="one_seat_an_account"
            ),
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(left_at=None, role="gm"), name="one_gm_a_campaign"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_away(self) -> bool:
        return self.role == Role.PLAYER and self.away_until is not None and self.away_until > timezone.now()

    @property
    def manages(self) -> bool:
        """The GM or an organiser runs the table: invitations, deadlines and the campaign's end."""
        return self.role == Role.GM or self.organiser


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=Role)
    # A link with a seat claims that one seat instead of adding new ones.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="invitations")
    # The helper is the seat that made this link for a holder who is locked out of `seat`.
    helper = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    # When a helper's link is used, it notes whom it replaced and what the campaign had put away until then.
    replaced = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="replacing_links"
    )
    put_away = models.JSONField(default=list, blank=True)
    # The link's maker has the archive from which the campaign was imported.
    has_archive = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True, blank=True)

    @property
    def starts_afresh(self) -> bool:
        """A link into a player's seat puts the secrets away if the helper who made it is not a player."""
        return self.role == Role.PLAYER and self.helper is not None and self.helper.role != Role.PLAYER


class SeatKey(models.Model):
    """A way into one seat from outside the pages. It holds only while the seat has this holder and role."""

    class Kind(models.TextChoices):
        TOKEN = "token"
        # A code is typed into Discord's /link. Once used, the key holds that Discord user's id until the
        # seat's holder confirms them.
        CODE = "code"
        DISCORD = "discord"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="keys")
    holder = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    kind = models.CharField(max_length=10, choices=Kind)
    # The secret is the hash of a token or a code, or a Discord user's id.
    secret = models.CharField(max_length=64, db_index=True)
    label = models.CharField(max_length=60, blank=True)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)
