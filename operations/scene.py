"""What a page is built from: the campaign as one viewer may know it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from insurgency.rules import Position, Rules, Squads, WatcherRules
from tribes.models import Cell, Edition, Role, Seat
from tribes.names import Names
from tribes.positions import load_position
from tribes.viewers import Audience, Viewer

from .houserules.dating import Dating
from .log.happening import H, Happening, read
from .log.selectors import every, latest, visible_events
from .models import Event, Phase, Round, ValleyPicture, WatcherForce


@dataclass(frozen=True)
class WatcherSide:
    """The GM's secrets."""

    rules: WatcherRules
    capacity: int

    @property
    def squads(self) -> Squads:
        return self.rules.squads(self.capacity)


@dataclass(frozen=True)
class Entry:
    """An event, ready to be shown."""

    happening: Happening
    names: Names
    round: int
    at: datetime
    actor: str
    audience: Audience
    undone: bool

    @property
    def words(self) -> str:
        return self.happening.words(self.names)


class Scene:
    """Each part is loaded when first used, in one query whatever the campaign's size."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign
        self.number = viewer.campaign.round_number
        self._names: dict[int, Names] = {}

    @cached_property
    def _round(self) -> Round:
        return Round.objects.select_related("edition").get(campaign=self.campaign, number=self.number)

    @property
    def round_id(self) -> int:
        return self._round.pk

    @property
    def phase(self) -> Phase:
        return Phase(self._round.phase)

    @property
    def deadline(self) -> datetime | None:
        deadline = self._round.deadline if self.phase == Phase.PLANNING else None
        # One that passes while the clock is held does not count.
        return None if deadline and self.campaign.clock_held and deadline <= timezone.now() else deadline

    @property
    def plan_revision(self) -> int:
        """That of the viewer's own side."""
        if self.viewer.is_gm:
            return self._round.watcher_plan_revision
        return self._round.plan_revision if self.viewer.is_player else 0

    @cached_property
    def rules(self) -> Rules:
        return self._round.edition.ruleset.rules

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell that the log may name, the fallen too."""
        return list(self.campaign.cells.all())

    @cached_property
    def living_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.alive]

    @cached_property
    def position(self) -> Position:
        return load_position(self.campaign, self.living_cells)

    @cached_property
    def names(self) -> Names:
        return Names(self.rules, self.cells)

    @cached_property
    def picture_url(self) -> str | None:
        """Of the picture behind the map. It changes with the picture, so browsers can keep that."""
        digest = ValleyPicture.objects.filter(campaign=self.campaign).values_list("digest", flat=True).first()
        return digest and f"{self.viewer.url('valley-picture')}?v={digest}"

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.campaign.seats.filter(left_at=None))

    @property
    def has_gm(self) -> bool:
        return any(seat.role == Role.GM for seat in self.seats)

    @cached_property
    def watchers(self) -> WatcherSide | None:
        if not self.viewer.sees_watchers:
            return None
        capacity = WatcherForce.objects.values_list("capacity", flat=True).get(campaign=self.campaign)
        return WatcherSide(self._round.edition.ruleset.watchers, capacity)

    @cached_property
    def _editions(self) -> dict[int, Edition]:
        editions = self.campaign.editions.filter(pk__in=self.campaign.rounds.values("edition")).in_bulk()
        return {number: editions[pk] for number, pk in self.campaign.rounds.values_list("number", "edition")}

    def names_in(self, round_number: int) -> Names:
        """Names, and with them the `rules`, as they were in that round."""
        edition = self._editions.get(round_number, self._round.edition)
        if edition.pk not in self._names:
            self._names[edition.pk] = Names(edition.ruleset.rules, self.cells)
        return self._names[edition.pk]

    def watcher_rules_in(self, round_number: int) -> WatcherRules | None:
        """As they were in that round, for those who may know them."""
        if not self.viewer.sees_watchers:
            return None
        return self._editions.get(round_number, self._round.edition).ruleset.watchers

    @cached_property
    def _events(self) -> QuerySet[Event]:
        return visible_events(self.viewer)

    def events(self) -> QuerySet[Event]:
        return self._events.all()

    @cached_property
    def _kinds(self) -> set[str]:
        """A page asks after many kinds of event that most rounds lack. One query answers for them all."""
        events = self.events().filter(round=self.number, undone=False)
        return set(events.order_by().values_list("kind", flat=True).distinct())

    def this_round(self, kind: type[H]) -> H | None:
        return latest(self.events().filter(round=self.number), kind) if kind.kind in self._kinds else None

    def all_this_round(self, kind: type[H]) -> list[H]:
        return every(self.events().filter(round=self.number), kind) if kind.kind in self._kinds else []

    @cached_property
    def dating(self) -> Dating:
        return Dating(self.events())

    def entry(self, event: Event, names: Names | None = None) -> Entry:
        names = names or self.names_in(event.round)
        happening = self.dating.corrected(read(event), event.sequence)
        return Entry(
            happening, names, event.round, event.at, event.actor, Audience(event.audience), event.undone
        )


def render_scene(
    request: HttpRequest, scene: Scene, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    return render(request, template, {"viewer": scene.viewer, "scene": scene, **context}, status=status)
