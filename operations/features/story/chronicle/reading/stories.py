"""The stories as they read now: folded from their writing, edits and withdrawal."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from msgspec.structs import replace

from insurgency.rules import Order
from operations.events.happening import columns, decode, read
from operations.events.log import every
from operations.features.story.chronicle.happenings import (
    StoryEdited,
    StoryWithdrawn,
    StoryWritten,
    round_tag,
)
from operations.features.story.chronicle.prose import as_html
from operations.features.story.tale.happenings import CellSpoke
from operations.models import Event
from operations.reading.report import RoundReport
from operations.state import policy
from tribes.viewers import Audience, Viewer

KINDS = (StoryWritten.kind, StoryEdited.kind, StoryWithdrawn.kind)
BLANK = "…"


@dataclass
class Story:
    key: str
    round: int
    order: Order | None
    seat: int
    author: str
    audience: Audience
    text: str
    edits: int = 0

    @property
    def html(self) -> SafeString:
        return as_html(self.text)

    def editable_by(self, viewer: Viewer) -> bool:
        return policy.may_edit_story(viewer, self.audience, self.seat)

    def withdrawable_by(self, viewer: Viewer) -> bool:
        return self.editable_by(viewer) or policy.may_take_words_out(viewer, self.audience)


def stories_in(events: QuerySet[Event], number: int | None = None) -> dict[str, Story]:
    """Return the stories by key, oldest first, without withdrawn ones. `number` picks one round's."""
    events = events.filter(kind__in=KINDS)
    if number is not None:
        events = events.filter(tags__contains=f" {round_tag(number)} ")
    found: dict[str, Story] = {}
    for kind, data, audience in events.values_list("kind", "data", "audience"):
        match decode(kind, data):
            case StoryWritten(key, told_of, seat, author, text, order):
                found[key] = Story(key, told_of, order, seat, author, Audience(audience), text)
            case StoryEdited(key, text=text) if key in found:
                found[key].text = text
                found[key].edits += 1
            case StoryWithdrawn(key):
                found.pop(key, None)
    return found


def without_old_stories(events: QuerySet[Event]) -> Iterator[Event]:
    """Yield the events with every withdrawn or replaced text blanked, for a copy that is handed out."""
    stories = stories_in(events)
    spoken = {(each.round, each.cell): each for each in every(events, CellSpoke)}
    for event in events.iterator():
        if event.kind == CellSpoke.kind and isinstance(spoke := read(event), CellSpoke):
            if spoke != spoken[spoke.round, spoke.cell]:
                event.data = columns(replace(spoke, line="", epitaph=""))["data"]
        elif event.kind in KINDS and isinstance(told := read(event), StoryWritten | StoryEdited):
            story = stories.get(told.key)
            if not (story and story.text == told.text):
                # The event itself stays, since the keys of later stories count it.
                event.data = columns(replace(told, text=BLANK))["data"]
        yield event


class RoundStories:
    """A story about an operation is listed for the round while the report has no card for it."""

    def __init__(self, sheet: RoundReport) -> None:
        self.of_round: list[Story] = []
        self.by_order: dict[str, list[Story]] = {card.outcome.order.id: [] for card in sheet.operations}
        for story in stories_in(sheet.scene.events(), sheet.number).values():
            if story.order and story.order.id in self.by_order:
                self.by_order[story.order.id].append(story)
            else:
                self.of_round.append(story)
