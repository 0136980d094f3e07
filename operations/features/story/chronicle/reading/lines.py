"""An event as a line of the chronicle. A kind that is not named here shows as its words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.rules import EffectRoll, TribeEffect
from operations.events import phases as h
from operations.events.campaigns import CampaignEnded
from operations.events.endings import EndingReached
from operations.features.secrets.keyevents.happenings import KeyEventFired, KeyEventFiredForGm
from operations.features.story.chronicle.happenings import StoryEvent, StoryWritten
from operations.features.story.chronicle.prose import as_plain
from operations.features.story.tale.happenings import PassageReworded, PrintingTakenUp, TaleReworded
from operations.state.scene import Entry
from tribes.describe import RESULTS
from tribes.figures import signed

from .stories import Story

BOOKKEEPING = (
    h.RoundOpened,
    h.SeedsDrawn,
    h.SeedsRevealed,
    h.Executed,
    PassageReworded,
    PrintingTakenUp,
    TaleReworded,
)
MOMENTOUS = (KeyEventFired, h.WatchersBroken, EndingReached, CampaignEnded)
OUTCOMES = {
    **RESULTS,
    "lost": gettext_lazy("A cell was lost"),
}


def effect_words(effects: Iterable[TribeEffect | EffectRoll]) -> str:
    titles = {"insurgency": _("Insurgency"), "population": _("Population"), "capacity": _("Capacity")}
    # A graded mission may move one value twice.
    sums = Counter[str]()
    for effect in effects:
        sums[effect.value] += effect.change
    return ", ".join(f"{titles[value]} {signed(change)}" for value, change in sums.items())


@dataclass(frozen=True)
class ChronicleLine:
    entry: Entry
    story: Story | None = None
    # Only the line that reports the mission has moments, which are its highlights.
    moments: Sequence[str] = ()
    # On a line that reports an operation, `leaders` names those who led its cells.
    leaders: Sequence[str] = ()

    @classmethod
    def of(cls, entry: Entry, stories: Mapping[str, Story]) -> "ChronicleLine":
        happening = entry.happening
        return cls(entry, stories.get(happening.key) if isinstance(happening, StoryWritten) else None)

    @property
    def round(self) -> int:
        happening = self.entry.happening
        return happening.round if isinstance(happening, StoryEvent) else self.entry.round

    @property
    def words(self) -> str:
        happening, words = self.entry.happening, self.entry.words
        if isinstance(happening, h.OperationReported | h.WatchersReported) and happening.report.effects:
            words += f" {effect_words(happening.report.effects)}."
        if self.leaders:
            words += " " + _("Led by %(names)s.") % {"names": get_text_list(list(self.leaders), _("and"))}
        return words

    @property
    def notes(self) -> list[str]:
        notes: Iterable[str] = ()
        match happening := self.entry.happening:
            case h.OperationReported():
                notes = (happening.note, happening.mission_note)
            case h.WatchersSealed():
                names = self.entry.names
                notes = (note and f"{names.tribe(key)}: {note}" for key, note in happening.notes.items())
            case h.MissionDecided() | KeyEventFiredForGm():
                notes = (happening.note,)
        return [note for note in notes if note]

    @property
    def outcomes(self) -> list[str]:
        tags = set(self.entry.happening.tags())
        if tags & {"outcome:costly", "outcome:triumph"}:
            # Costly successes and triumphs are also tagged as successes for the search, but get only one
            # badge.
            tags.discard("outcome:success")
        return [outcome for outcome in OUTCOMES if f"outcome:{outcome}" in tags]

    @property
    def weight(self) -> str:
        happening = self.entry.happening
        if isinstance(happening, BOOKKEEPING) or (isinstance(happening, StoryEvent) and not self.story):
            return "minor"
        return "major" if isinstance(happening, MOMENTOUS) else "plain"

    def text(self) -> str:
        """Return all the text that a search looks through."""
        story = as_plain(self.story.text) if self.story else ""
        badges = [_("Undone")] if self.entry.undone else []
        badges += [str(OUTCOMES[outcome]) for outcome in self.outcomes]
        return "\n".join([*badges, self.words, *self.moments, *self.notes, story, self.entry.actor])
