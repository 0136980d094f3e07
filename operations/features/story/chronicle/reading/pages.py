"""Pages of the chronicle. Everything starts from the viewer's own events, so a search can find no more."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Case, F, PositiveIntegerField, QuerySet, When

from operations.events.happening import decode
from operations.events.phases import OperationReported, RoundOpened, SeedsDrawn
from operations.features.missions.reading.highlights import highlights
from operations.features.missions.table import rounds_with_a_log, steps_taken_back
from operations.features.story.chronicle.happenings import StoryEvent
from operations.features.story.chronicle.search import Search
from operations.models import Event
from operations.reading.leaders import Leadership
from operations.reading.status import last_round_of
from operations.state.scene import Scene

from .lines import ChronicleLine
from .stories import KINDS, stories_in

LINES_A_PAGE = 60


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


def with_steps_taken_back(scene: Scene, events: Iterable[Any]) -> Iterator[Any]:
    """Mark the mission's steps that were taken back as undone, which the database does only for phases."""
    taken_back = steps_taken_back(scene.events())
    for event in events:
        event.undone = event.undone or event.sequence in taken_back
        yield event


def lines_of(scene: Scene, events: Iterable[Event]) -> Iterator[ChronicleLine]:
    stories = stories_in(scene.events())
    # These two are read only for a page that reports an operation.
    leadership, logged = cache(lambda: Leadership(scene)), cache(lambda: rounds_with_a_log(scene.events()))
    for event in with_steps_taken_back(scene, events):
        entry = scene.entry(event)
        if isinstance(entry.happening, OperationReported):
            order = entry.happening.report.order
            was_played = order.is_mission and not entry.undone and entry.round in logged()
            moments = highlights(scene.events(), entry.round) if was_played else []
            yield ChronicleLine(entry, None, moments, leadership().names(order.cells, event.sequence))
        else:
            yield ChronicleLine.of(entry, stories)


def page_of(
    scene: Scene, page: str | None, search: Search, tags: list[str], number: int | None, oldest_first: bool
) -> "Page[Any]":
    events = by_round_told(scene)
    for tag in tags:
        events = events.filter(tags__contains=f" {tag} ")
    if number:
        events = events.filter(told=number)
    if not oldest_first:
        events = events.reverse()
    if not (search.terms or "outcome:lost" in tags):
        rows = Paginator(events, LINES_A_PAGE).get_page(page)
        return Page(list(lines_of(scene, rows)), rows.number, rows.paginator)
    found = lines_of(scene, events.iterator())
    if "outcome:lost" in tags:
        # A raid's stored tags claim a cell even if its own operation had destroyed it already.
        found = (line for line in found if "lost" in line.outcomes)
    if search.terms:
        # Events are put into words only when they are shown, so the database cannot search them.
        found = (line for line in found if search.finds(line.text()))
    return Paginator(list(found), LINES_A_PAGE).get_page(page)
