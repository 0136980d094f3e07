"""The outbox and its addresses. None of it is game state, so none of it is in an archive."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tribes.models import Account, Campaign, Seat

from .rounds import Round


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    # The address is a credential: whoever has it can post in the channel.
    address = models.CharField(max_length=500, blank=True)
    # `channel` is the id of the channel in which the bot serves this campaign. It replaces the address.
    channel = models.CharField(max_length=20, blank=True, db_index=True)
    # With open seats, anyone in that channel may take a player's seat.
    open_seats = models.BooleanField(default=False)
    language = models.CharField(max_length=10)
    # Discord has asked not to be called before this time.
    quiet_until = models.DateTimeField(null=True, blank=True)


class PushSubscription(models.Model):
    """A browser that shows an account's notices, for all of its campaigns."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="push_subscriptions")
    # The endpoint is the browser's address at its push service. Messages are encrypted for the two keys.
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    # The subscription ends when the account's mark changes, as it does when other devices are signed out.
    sign_in_mark = models.CharField(max_length=64)


class Notice(models.Model):
    """A notice is one message to one receiver. Its text is written only when it is sent."""

    class Kind(models.TextChoices):
        PLANNING = "planning", _("Planning is open")
        REMINDER = "reminder", _("Reminder")
        NUDGE = "nudge", _("Nudge")
        OVERRULED = "overruled", _("Your part of the plan has changed")
        MORE_TIME = "more-time", _("More time to plan")
        AWAITED = "awaited", _("The GM is awaited")
        REPORT = "report", _("The report is out")
        UNDO = "undo", _("Play was taken back")
        RESTORE = "restore", _("Restored from a backup")
        SEAT = "seat", _("News of a seat")
        TEST = "test", _("Test message")

    class Way(models.TextChoices):
        CHANNEL = "channel"
        MAIL = "mail"
        PUSH = "push"

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENT = "sent", _("Sent")
        DROPPED = "dropped", _("No longer needed")
        FAILED = "failed", _("Not delivered")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    # A notice for the Discord channel has no seat.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="notices")
    # Only a push notice has a subscription.
    subscription = models.ForeignKey(
        PushSubscription, models.SET_NULL, null=True, blank=True, related_name="notices"
    )
    way = models.CharField(max_length=10, choices=Way, default=Way.CHANNEL)
    kind = models.CharField(max_length=12, choices=Kind)
    # `step` is the campaign's step when the notice was made, and `sequence` that of its event, if any.
    step = models.PositiveIntegerField()
    sequence = models.PositiveIntegerField(null=True, blank=True)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(default=timezone.now)
    # `waits_since` is when `due_at` was set. If that is in the future, the host's clock was set back.
    waits_since = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    # The cause is a `FailureCause`, never a library's message, which may quote the address.
    cause = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["state", "due_at"], name="notices_due")]

    def __str__(self) -> str:
        return f"{self.kind} notice {self.pk}"


class Reminder(models.Model):
    """This row tracks the notices of a planning phase that no event brings about."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="reminder")
    # The time is None once the round's one reminder has gone out.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # `gm_told` says whether the GM has heard that all the players are ready.
    gm_told = models.BooleanField(default=False)
