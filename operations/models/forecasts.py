from django.db import models
from django.utils import timezone

from tribes.models import Campaign


class Forecast(models.Model):
    """A campaign's latest forecast. It is the GM's secret, and no part of the record."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="forecast")
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING, db_index=True)
    # Both are JSON. The job holds the question and its inputs, and there is a tally for each ruleset.
    job = models.TextField()
    tallies = models.TextField(default="[]")
    runs = models.PositiveIntegerField()
    runs_done = models.PositiveIntegerField(default=0)
    handed_out = models.PositiveIntegerField(default=0)
    # A lease is a slice that a worker has taken and not yet returned: [first run, count, when taken].
    leases = models.JSONField(default=list)
    # The wave rises when the sweep restarts the tasks, so that the older tasks stop.
    wave = models.PositiveIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)
