from typing import Annotated

from django.db import models
from django.utils import timezone
from msgspec import Meta
from msgspec.structs import replace

from insurgency.rules import Order, WatcherOrder
from insurgency.rules.ruleset import MAX_CELLS, Frozen, Key
from tribes.models import Campaign, Role, Seat

from .rounds import Round

MAX_NOTE = 500


class WrittenOrder(Frozen, frozen=True):
    """An order of either side as someone gives it. The Watchers' have no cells and no bonus."""

    type: Key
    habitat: Key
    cells: Annotated[tuple[Key, ...], Meta(max_length=MAX_CELLS + 1)] = ()
    disinformation: bool = False
    scouting: bool = False
    note: Annotated[str, Meta(max_length=MAX_NOTE, pattern=r"\A[^\x00]*\Z")] = ""

    @classmethod
    def of(cls, order: Order | WatcherOrder, note: str = "") -> "WrittenOrder":
        if isinstance(order, WatcherOrder):
            return cls(order.type, order.habitat, note=note)
        return cls(order.type, order.habitat, order.cells, order.disinformation, order.scouting, note)

    def apart(self) -> list["WrittenOrder"]:
        """Split the order into one for each cell. A bonus can be spent only once, so the first gets it."""
        plain = replace(self, disinformation=False, scouting=False)
        return [replace(self, cells=self.cells[:1]), *(replace(plain, cells=(c,)) for c in self.cells[1:])]

    @property
    def for_cells(self) -> Order:
        return make_order(self.type, self.habitat, self.cells, self.disinformation, self.scouting)

    @property
    def for_watchers(self) -> WatcherOrder:
        return WatcherOrder(self.type, self.habitat)


class Draft(models.Model):
    """An order in a side's plan, as last saved. The seal copies the legal ones into the log."""

    # Number and version come from the side's plan revision, so neither is used twice in a round.
    number = models.PositiveIntegerField()
    version = models.PositiveIntegerField()
    type = models.CharField(max_length=60)
    habitat = models.CharField(max_length=60)
    note = models.TextField(max_length=MAX_NOTE, blank=True)
    # A standing order comes back next round. The flag is no part of what the order says.
    standing = models.BooleanField(default=False)
    changed_by = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_%(class)s_a_number")]

    @property
    def order(self) -> Order | WatcherOrder:
        raise NotImplementedError

    @property
    def written(self) -> WrittenOrder:
        return WrittenOrder.of(self.order, self.note)

    def say(self, order: WrittenOrder) -> None:
        self.type, self.habitat, self.note = order.type, order.habitat, order.note


class Operation(Draft):
    round = models.ForeignKey(Round, models.CASCADE, related_name="operations")
    cells = models.JSONField(default=list)
    disinformation = models.BooleanField(default=False)
    scouting = models.BooleanField(default=False)

    @property
    def order(self) -> Order:
        return make_order(self.type, self.habitat, self.cells, self.disinformation, self.scouting)

    def say(self, order: WrittenOrder) -> None:
        super().say(order)
        self.cells = list(order.cells)
        self.disinformation, self.scouting = order.disinformation, order.scouting


class WatcherOperation(Draft):
    round = models.ForeignKey(Round, models.CASCADE, related_name="watcher_operations")

    @property
    def order(self) -> WatcherOrder:
        return WatcherOrder(self.type, self.habitat)


def draft_model(side: str) -> type[Operation] | type[WatcherOperation]:
    return WatcherOperation if side == Role.GM else Operation


class WatcherForce(models.Model):
    """Capacity has a table of its own, so that no query for a player's page comes across it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="watcher_force")
    capacity = models.PositiveIntegerField()


def make_order(
    type: str,
    habitat: str,
    cells: list[str] | tuple[str, ...],
    disinformation: bool = False,
    scouting: bool = False,
) -> Order:
    """An order is named after its first cell, so that its dice do not depend on when it was entered."""
    return Order(min(cells, default=""), type, habitat, tuple(sorted(cells)), disinformation, scouting)
