"""Pages of the chronicle. Everything starts from the viewer's own events, so a search can find no more."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet

from tribes.viewers import Audience

from ..log.happening import decode
from ..missions.table import steps_taken_back
from ..models import Event
from ..scene import Entry, Scene
from .happenings import round_tag
from .lines import Line
from .search import Search
from .stories import stories_in

LINES_A_PAGE = 60

_COLUMNS = ("kind", "data", "round", "at", "actor", "audience", "undone", "sequence")


@dataclass(frozen=True)
class Leaf:
    page: "Page[Any]"
    lines: list[Line]


class Chronicle:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.stories = stories_in(scene.events())
        self._taken_back = steps_taken_back(scene.events())

    def lines(self, events: QuerySet[Event]) -> Iterator[Line]:
        return self._lines(events.values_list(*_COLUMNS).iterator())

    def _lines(self, rows: Iterable[Any]) -> Iterator[Line]:
        for kind, data, number, at, actor, audience, flagged, sequence in rows:
            undone = flagged or sequence in self._taken_back
            names = self.scene.names_in(number)
            happening = self.scene.dating.corrected(decode(kind, data), sequence)
            entry = Entry(happening, names, number, at, actor, Audience(audience), undone)
            yield Line.of(entry, self.stories)

    def leaf(
        self, page: str | None, search: Search, tags: Sequence[str], number: int | None, oldest_first: bool
    ) -> Leaf:
        events = self.scene.events()
        for tag in tags:
            events = events.filter(tags__contains=f" {tag} ")
        if number:
            own = Q(round=number) & ~Q(tags__contains=" round:")
            events = events.filter(own | Q(tags__contains=f" {round_tag(number)} "))
        if not oldest_first:
            events = events.reverse()
        if search.terms:
            # Words exist only in the reader's language, so the database cannot do this.
            found = [line for line in self.lines(events) if search.finds(line.text)]
            leaf = Paginator(found, LINES_A_PAGE).get_page(page)
            return Leaf(leaf, list(leaf))
        rows = Paginator(events.values_list(*_COLUMNS), LINES_A_PAGE).get_page(page)
        return Leaf(rows, list(self._lines(rows)))
