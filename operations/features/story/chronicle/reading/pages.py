"""Pages of the chronicle. Everything starts from the viewer's own events, so a search can find no more."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Case, F, PositiveIntegerField, QuerySet, When
from django.utils.functional import cached_property

from operations.events.happening import decode
from operations.events.phases import OperationReported, RoundOpened, SeedsDrawn
from operations.features.missions.reading.highlights import highlights
from operations.features.missions.table import rounds_with_a_log, steps_taken_back
from operations.features.story.chronicle.happenings import StoryEvent
from operations.features.story.chronicle.prose import as_plain
from operations.features.story.chronicle.search import Search
from operations.models import Event
from operations.reading.leaders import Leadership
from operations.reading.status import last_round_of
from operations.state.reusing import cached
from operations.state.scene import Entry, Scene
from tribes.viewers import Audience

from .lines import ChronicleLine
from .stories import KINDS, stories_in

LINES_A_PAGE = 60

_COLUMNS = ("kind", "data", "round", "at", "actor", "audience", "undone", "sequence")


@dataclass(frozen=True)
class Leaf:
    page: "Page[Any]"
    lines: list[ChronicleLine]


def by_round_told(scene: Scene) -> QuerySet[Any]:
    """Order events by `told`, the round that each tells of, since a story may be written rounds later."""
    events, late = scene.events(), defaultdict(list)
    if last_round_of(scene) < scene.number:
        # The campaign ended before this round, so its opening is no part of the story.
        events = events.exclude(round=scene.number, kind__in=(RoundOpened.kind, SeedsDrawn.kind))
    for number, sequence, kind, data in events.filter(kind__in=KINDS).values_list(
        "round", "sequence", "kind", "data"
    ):
        if isinstance(story := decode(kind, data), StoryEvent) and story.round != number:
            late[story.round].append(sequence)
    moved = (When(sequence__in=sequences, then=number) for number, sequences in late.items())
    told = Case(*moved, default=F("round"), output_field=PositiveIntegerField())
    return events.annotate(told=told).order_by("told", "sequence")


@cached
def _plain_stories(scene: Scene) -> dict[str, str]:
    return {story.text: as_plain(story.text) for story in stories_in(scene.events()).values()}


class Chronicle:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.stories = stories_in(scene.events())
        self._taken_back = steps_taken_back(scene.events())

    def lines(self, events: QuerySet[Event]) -> Iterator[ChronicleLine]:
        return self._lines(events.values_list(*_COLUMNS).iterator())

    def _lines(self, rows: Iterable[Any]) -> Iterator[ChronicleLine]:
        for kind, data, number, at, actor, audience, flagged, sequence in rows:
            undone = flagged or sequence in self._taken_back
            names = self.scene.names_in(number)
            happening = self.scene.as_shown(decode(kind, data), number, sequence)
            entry = Entry(happening, names, number, at, actor, Audience(audience), undone)
            if isinstance(happening, OperationReported):
                leaders = self._leadership.names(happening.report.order.cells, sequence)
                yield ChronicleLine(entry, moments=self._moments(entry), leaders=leaders)
            else:
                yield ChronicleLine.of(entry, self.stories)

    @cached_property
    def _leadership(self) -> Leadership:
        return Leadership(self.scene)

    def _moments(self, entry: Entry) -> list[str]:
        told = entry.happening
        if entry.undone or not (isinstance(told, OperationReported) and told.report.order.is_mission):
            return []
        return highlights(self.scene.events(), entry.round) if entry.round in self._rounds_with_a_log else []

    @cached_property
    def _rounds_with_a_log(self) -> set[int]:
        return rounds_with_a_log(self.scene.events())

    def leaf(
        self, page: str | None, search: Search, tags: Sequence[str], number: int | None, oldest_first: bool
    ) -> Leaf:
        events = by_round_told(self.scene)
        for tag in tags:
            events = events.filter(tags__contains=f" {tag} ")
        if number:
            events = events.filter(told=number)
        if not oldest_first:
            events = events.reverse()
        if search.terms or "outcome:lost" in tags:
            found = self.lines(events)
            if "outcome:lost" in tags:
                # A raid's stored tags claim a cell even if its own operation had destroyed it already.
                found = (line for line in found if "lost" in line.outcomes)
            if search.terms:
                # Events are put into words only when they are shown, so the database cannot search them.
                plain = _plain_stories(self.scene)
                found = (line for line in found if search.finds(line.text(plain)))
            leaf = Paginator(list(found), LINES_A_PAGE).get_page(page)
            return Leaf(leaf, list(leaf))
        rows = Paginator(events.values_list(*_COLUMNS), LINES_A_PAGE).get_page(page)
        return Leaf(rows, list(self._lines(rows)))
