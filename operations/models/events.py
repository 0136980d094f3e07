from django.db import models
from django.utils import timezone

from tribes.models import Campaign
from tribes.viewers import Audience


class Event(models.Model):
    """An event is one line of the log. It changes only by an undo, or when an account is deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    # The sequence is never shown, since its gaps would count the other side's secrets.
    sequence = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    kind = models.CharField(max_length=40)
    audience = models.CharField(max_length=10, choices=Audience)
    actor = models.CharField(max_length=150, blank=True)
    data = models.TextField()
    # The chronicle filters by these tags, which look like " tribe:dog cell:dog-1 ".
    tags = models.TextField(blank=True)
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["sequence"]
        constraints = [models.UniqueConstraint(fields=["campaign", "sequence"], name="one_event_a_place")]
        indexes = [
            models.Index(fields=["campaign", "round", "sequence"], name="events_of_a_round"),
            models.Index(fields=["campaign", "kind", "sequence"], name="events_of_a_kind"),
        ]
