from typing import ClassVar, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import astuple

from insurgency.rules.ruleset import Key
from operations.events.happening import Lasting
from operations.features.setting_up.houserules.scenarios import TITLES
from tribes.names import Names

from .scoring import Deeds

# A "drawn" seed is secret until the game is over. A "shared" one was typed in, and a "replayed" one was typed
# in by someone who has had a game with it before.
Origin = Literal["drawn", "shared", "replayed"]


class SoloStarted(Lasting, frozen=True):
    scenario: Key
    origin: Origin = "drawn"

    @property
    def title(self) -> str:
        return str(TITLES.get(self.scenario, self.scenario))

    def words(self, names: Names) -> str:
        return _("A solo game begins. Scenario: %(scenario)s.") % {"scenario": self.title}


class SeedShown(Lasting, frozen=True):
    """The seed foretells every die, so it is shown only if it was typed in or everything is revealed."""

    kind: ClassVar = "solo-seed-shown"
    sentence: ClassVar = gettext_lazy("The seed of this game is %(code)s.")
    code: str


class AdvisorAsked(Lasting, frozen=True):
    kind: ClassVar = "solo-advisor-asked"
    sentence: ClassVar = gettext_lazy("The advisor is asked for a plan, so this game counts as assisted.")


class MissionsChosen(Lasting, frozen=True):
    kind: ClassVar = "solo-missions-chosen"
    played_out: bool

    def words(self, names: Names) -> str:
        if self.played_out:
            return _("Missions are played out from now on, so this game has no score.")
        return _("Missions are rolled again.")


class SoloScored(Lasting, frozen=True):
    """The points are stored, so that a later change to the scoring leaves old games as they were."""

    scenario: Key
    deeds: Deeds
    points: Deeds
    assisted: bool = False
    seed_was_known: bool = False

    @property
    def total(self) -> int:
        return sum(astuple(self.points))

    def words(self, names: Names) -> str:
        return _("The game scores %(points)s points.") % {"points": self.total}
