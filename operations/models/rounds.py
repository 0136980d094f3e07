from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tribes.models import Campaign, Edition, Role


class Phase(models.TextChoices):
    INSURGENCY = "insurgency", _("Unrest")
    PLANNING = "planning", _("Planning")
    EXECUTION = "execution", _("Execution")
    # In this last part of execution everything is rolled, and the mission's outcome is awaited.
    MISSION = "mission", _("The mission")
    RECORDS = "records", _("Report")
    CLOSED = "closed", _("Closed")

    @property
    def is_sealed(self) -> bool:
        return self not in (Phase.INSURGENCY, Phase.PLANNING)


class Round(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    edition = models.ForeignKey(Edition, models.RESTRICT, related_name="rounds")
    phase = models.CharField(max_length=12, choices=Phase, default=Phase.INSURGENCY)
    deadline = models.DateTimeField(null=True, blank=True, db_index=True)
    # Each side counts the edits to its plan. Its orders take their numbers and versions from that count.
    plan_revision = models.PositiveIntegerField(default=0)
    watcher_plan_revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_round_a_number")]

    def revision_of(self, side: str) -> int:
        return self.watcher_plan_revision if side == Role.GM else self.plan_revision


class PhaseRequest(models.Model):
    """A phase that is to be run. The queue only nudges a worker to look at this row."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="phase_requests")
    step = models.PositiveIntegerField()
    phase = models.CharField(max_length=12, choices=Phase)
    # The reason for ending planning is an `events.phases.SealReason`.
    reason = models.CharField(max_length=12, blank=True)
    actor = models.CharField(max_length=150, blank=True)
    # If the table rolled by hand, `faces` holds the faces by label.
    faces = models.JSONField(null=True, blank=True)
    asked_at = models.DateTimeField(default=timezone.now)
    done_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "step"], name="one_request_a_step")]

    def __str__(self) -> str:
        return f"{self.phase} at step {self.step}"
