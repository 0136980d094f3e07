from django.db import models
from django.db.models import Q

from insurgency.rules.ruleset import MAX_INSURGENCY

from .campaigns import Campaign

MAX_CELL_NAME = 60
VETERAN_ROUNDS = 5


class Tribe(models.Model):
    """A tribe's present values. Its name, colour and place are part of the ruleset."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tribes")
    key = models.CharField(max_length=60)
    population = models.PositiveIntegerField()
    insurgency = models.PositiveSmallIntegerField()
    founded = models.PositiveIntegerField(default=0)
    abandoned = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_tribe_a_key"),
            models.CheckConstraint(condition=Q(insurgency__lte=MAX_INSURGENCY), name="insurgency_in_range"),
        ]


class Cell(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cells")
    key = models.CharField(max_length=80)
    # The home is a tribe's key, or blank for the players' cell.
    home = models.CharField(max_length=60, blank=True)
    # Cells are numbered in the order of founding, and the number picks the code name.
    number = models.PositiveIntegerField()
    # The name is blank for a plain code name. A coined one is stored in English, and translated when shown.
    name = models.CharField(max_length=MAX_CELL_NAME, blank=True)
    # This is None once the cell's founding is undone. The row stays, since the log still names the cell.
    founded_in = models.PositiveIntegerField(null=True, blank=True)
    lost_in = models.PositiveIntegerField(null=True, blank=True)
    # The leader is the number of the seat that leads the cell, or led it last. The players' cell has none.
    leader = models.PositiveIntegerField(null=True, blank=True)
    # The cell's leader has yet to be asked for a name.
    awaits_name = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_cell_a_key")]
        indexes = [models.Index(fields=["campaign", "lost_in"], name="living_cells")]

    @property
    def alive(self) -> bool:
        return self.founded_in is not None and self.lost_in is None

    def is_veteran(self, round_number: int) -> bool:
        """A veteran has lasted some rounds. The players' cell cannot fall, so it never counts as one."""
        if self.founded_in is None or not self.home:
            return False
        return (self.lost_in or round_number) - self.founded_in >= VETERAN_ROUNDS
