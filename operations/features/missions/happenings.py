"""The mission's log. Each step holds the pieces that it changed, and outlasts an undo of a phase."""

from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.kits.steps import Note, RolledDice
from insurgency.rules.ruleset import Key
from operations.events.happening import Happening, Lasting
from tribes.names import Names
from tribes.viewers import Audience

from .pieces import Dossier, MissionSetting, Unit
from .words.notes import note_words


class Noted(Lasting, frozen=True):
    abstract: ClassVar = True
    notes: tuple[Note, ...]

    def words(self, names: Names) -> str:
        return " ".join(note_words(note, with_faces=True) for note in self.notes) or _("A sheet is filed.")


class MissionStep(Noted, frozen=True):
    # A unit that leaves the table maps to None.
    units: dict[Key, Unit | None]
    stage: MissionSetting | None
    # Stored logs have this field, and nothing reads it.
    stamp: tuple[int, str, int] | None = None
    typed: bool = False
    # Only the rolls that came from the seed are listed.
    rolls: tuple[RolledDice, ...] = ()


class MissionSecret(Noted, frozen=True):
    audience: ClassVar = Audience.GM
    dossiers: dict[Key, Dossier]
    # A paired secret is the GM's half of the public step before it.
    paired: bool
    rolls: tuple[RolledDice, ...] = ()
    typed: bool = False


class MissionStepUndone(Lasting, frozen=True):
    """An undo takes back the last step of its own audience, so the players cannot count the GM's."""

    sentence: ClassVar = gettext_lazy("The last step at the table is taken back.")


class MissionCleared(Happening, frozen=True):
    """This event holds all that carries over to the next mission. Undoing the outcome undoes it."""

    sentence: ClassVar = gettext_lazy("The mission is over, and the table is cleared.")
    units: dict[Key, Unit]
    stage: MissionSetting
