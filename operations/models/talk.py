from django.db import models
from django.utils import timezone

from tribes.models import Campaign
from tribes.viewers import Audience

MAX_REMARK = 2000


class Remark(models.Model):
    """A line of a discussion. It is no event: it decides nothing, and its author can delete it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="remarks")
    room = models.CharField(max_length=10, choices=Audience)
    # Each room numbers its own remarks, so that a number tells nothing of another room.
    number = models.PositiveBigIntegerField()
    seat = models.PositiveIntegerField()
    author = models.CharField(max_length=150)
    round = models.PositiveIntegerField()
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "room", "number"], name="one_remark_a_number")
        ]
