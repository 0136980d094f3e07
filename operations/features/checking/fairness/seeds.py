"""Checks that each seed in a log fits its hash, is drawn before it is used, and is revealed."""

from collections import defaultdict

from django.utils.translation import gettext as _

from insurgency.rules import Dice, RoundDice, ScriptedDice, seed_hash
from operations.events import phases as h
from operations.events.corrections import Undone
from operations.events.happening import Happening
from operations.features.missions.happenings import MissionSecret, MissionStep
from operations.models import Event

from .differences import Difference, insist_equal
from .happenings import SeedsLeftBehind
from .rolls import throws


class SeedTrail:
    """The trail follows a log event by event, and knows which seeds are in force."""

    def __init__(self) -> None:
        # `unexplained` is the first draw whose seeds are missing although no import accounts for that.
        self.unexplained: Event | None = None
        self._drawn = False
        self._in_force: h.SeedsKept | None = None
        self._unpublished: h.SeedsKept | None = None
        self._public: dict[int, list[str]] = defaultdict(list)
        self._revealed: dict[int, int] = {}

    def follow(self, event: Event, happening: Happening) -> None:
        kept, self._unpublished = self._unpublished, None
        if kept and not isinstance(happening, h.SeedsDrawn):
            raise Difference(_("The hashes of the seeds before it were never published."))
        match happening:
            case h.SeedsKept():
                self._unpublished = happening
                self._public[event.round].append(happening.public)
            case h.SeedsDrawn():
                self._drawn, self._in_force = True, kept
                if kept:
                    hashes = h.SeedsDrawn(seed_hash(kept.public), seed_hash(kept.capacity))
                    insist_equal("data", happening, hashes)
                else:
                    self.unexplained = self.unexplained or event
            case h.SeedsRevealed():
                insist_equal("data.seeds", happening.seeds, tuple(self._public[event.round]))
                self._revealed[event.round] = len(happening.seeds)
                self._drawn = False
            case SeedsLeftBehind():
                self.unexplained, self._drawn = None, False
            case h.RoundOpened() | Undone():
                self._drawn = False

    def insist_drawn(self) -> None:
        if not self._drawn or self._unpublished:
            raise Difference(_("No fresh seeds have been drawn for the round."))

    def insist_revealed(self, round_number: int) -> None:
        if self._revealed.get(round_number) != len(self._public[round_number]):
            raise Difference(_("The seeds of the round before it were not revealed."))

    def dice(
        self, rolled: h.UnrestRolled | h.Executed | h.MissionDecided | MissionStep | MissionSecret
    ) -> Dice:
        self.insist_drawn()
        if getattr(rolled, "typed", False) or self._in_force is None:
            return ScriptedDice({throw.label: throw.faces for throw in throws(rolled)})
        return RoundDice(self._in_force.public, self._in_force.capacity)
