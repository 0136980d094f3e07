"""The rounds as chapters to read, for the Story page and the book."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from insurgency.rules import Position, Rules
from operations.events.phases import WatchersReported
from operations.features.missions.reading.highlights import highlights
from operations.features.missions.table import rounds_with_a_log
from operations.features.story.chronicle.reading.stories import Story, stories_in
from operations.features.story.tale.reading.tales import tales
from operations.features.story.tale.wording import Tale
from operations.reading.changes import TribeChange, tribe_changes
from operations.reading.rolls import reported_watchers
from operations.reading.sightings import sightings
from operations.reading.status import last_round_of
from operations.state.scene import Scene
from tribes.names import Names
from tribes.valley.layers import Sightings, compose
from tribes.viewers import Audience

from .chapters import Chapter, Timeline

MOST_SHIFTS = 6


class Totals:
    def __init__(self, chapters: Sequence[Chapter]) -> None:
        reports = [report for chapter in chapters for report in chapter.operations]
        turns = [turn for chapter in chapters for turn in chapter.turns]
        self.rounds = sum(chapter.closed for chapter in chapters)
        self.operations = len(reports)
        self.successes = sum(report.success for report in reports)
        self.founded = sum(not turn.is_end and turn.how != "restored" for turn in turns)
        # A cell that a correction brought back is no longer among the fallen.
        self.fallen = sum({turn.cell: turn.is_end for turn in turns}.values())


def small_map(scene: Scene, rules: Rules, position: Position, seen: Sightings | None = None) -> SafeString:
    """Draw a map with no key. An uploaded picture is left to the page, which holds it once for all maps."""
    layers = compose(rules, position, scene.picture_url, seen)
    return render_to_string("history/map.html", layers | {"picture": None})


@dataclass(frozen=True)
class Annal:
    """An annal is a round's facts together with all that was told of it."""

    scene: Scene
    chapter: Chapter
    before: Position
    # A round has no tale until its report is out.
    tale: Tale | None
    stories: list[Story]
    # The moments are the highlights of the mission's log.
    moments: list[str]

    @property
    def number(self) -> int:
        return self.chapter.round

    @property
    def names(self) -> Names:
        return self.scene.names_in(self.number)

    @property
    def sightings(self) -> Sightings:
        return sightings(reported_watchers(WatchersReported(seen)) for seen in self.chapter.watchers)

    @property
    def map(self) -> SafeString:
        return small_map(self.scene, self.names.rules, self.chapter.position, self.sightings)

    @property
    def news(self) -> str:
        return self.chapter.news.words(self.names) if self.chapter.news else ""

    @property
    def tally(self) -> Totals:
        return Totals([self.chapter])

    @property
    def shifts(self) -> list[TribeChange]:
        """List the living tribes whose Insurgency moved, the furthest first."""
        tribes = tribe_changes(self.names, self.before, self.chapter.position)
        moved = [each for each in tribes if each.rise and each.after.population]
        return sorted(moved, key=lambda each: -abs(each.rise))[:MOST_SHIFTS]


class Annals:
    """A round is in the annals once its report is out, or once it has a public story or key event."""

    def __init__(self, scene: Scene, past: Timeline) -> None:
        self.scene = scene
        self._stories: dict[int, list[Story]] = defaultdict(list)
        last, told = last_round_of(scene), set()
        for story in stories_in(scene.events()).values():
            self._stories[number := min(story.round, last)].append(story)
            if story.audience == Audience.ALL:
                told.add(number)
        self._rounds = {new.round: (new, old.position) for old, new in pairwise(past.public.chapters)}
        told |= {each.round for each in past.public.rounds if each.closed or each.announcements}
        self.numbers = sorted(told)

    def read(self, numbers: Sequence[int]) -> list[Annal]:
        if not numbers:
            return []
        scene, events = self.scene, self.scene.events()
        told = tales(scene, numbers[0], numbers[-1])
        logged = rounds_with_a_log(events)
        found = []
        for number in numbers:
            chapter, before = self._rounds.get(number) or self._not_begun(number)
            had_a_mission = any(report.order.is_mission for report in chapter.operations)
            moments = highlights(events, number) if had_a_mission and number in logged else []
            found.append(Annal(scene, chapter, before, told.get(number), self._stories[number], moments))
        return found

    def _not_begun(self, number: int) -> tuple[Chapter, Position]:
        return Chapter(number, self.scene.position, None), self.scene.position
