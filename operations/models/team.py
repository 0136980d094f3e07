"""What the players settle among themselves while they plan. It is as secret as their plan."""

import msgspec
from django.db import models
from django.utils import timezone

from insurgency.rules.ruleset import Frozen

from .orders import WrittenOrder
from .rounds import Round


class Overruled(Frozen, frozen=True):
    """A player whose choice someone else has replaced. `order` is None if they had left the cell idle."""

    seat: int
    order: WrittenOrder | None
    standing: bool = False


class Proposal(models.Model):
    """A mission that a player has proposed. Seats are named by their numbers."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="proposals")
    # The earlier proposal wins a tie.
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=60)
    habitat = models.CharField(max_length=60)
    note = models.TextField(blank=True)
    by = models.PositiveIntegerField()
    backers = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_proposal_a_number")]


class Move(models.Model):
    """The last change to one cell's task in a round's plan. Seats are named by their numbers."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="moves")
    cell = models.CharField(max_length=80)
    # `revision` is the plan's revision after the change.
    revision = models.PositiveIntegerField()
    # `by` is empty if the advisor made the change.
    by = models.PositiveIntegerField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # These `Overruled` values name the players whose choice was replaced and who have yet to answer.
    overruled = models.JSONField(default=list)

    class Meta:
        ordering = ["revision", "cell"]
        constraints = [models.UniqueConstraint(fields=["round", "cell"], name="one_move_a_cell")]

    @property
    def choices(self) -> list[Overruled]:
        return msgspec.convert(self.overruled, list[Overruled])

    def choice_of(self, seat: int) -> Overruled | None:
        return next((each for each in self.choices if each.seat == seat), None)
