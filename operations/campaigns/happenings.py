"""Events of the campaign as a whole."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Position
from insurgency.rules.ruleset import Capacity
from tribes.models import Role
from tribes.names import Names, cell_name
from tribes.viewers import Audience

from ..log.happening import Happening, Standing


class CampaignStarted(Happening, frozen=True):
    kind: ClassVar = "campaign-started"
    undoable: ClassVar = False
    round: int
    position: Position

    def apply(self, standing: Standing) -> Standing:
        return replace(standing, round=self.round, position=self.position)

    def words(self, names: Names) -> str:
        return _("The campaign begins.")


class WatchersMustered(Happening, frozen=True):
    kind: ClassVar = "watchers-mustered"
    audience: ClassVar = Audience.GM
    undoable: ClassVar = False
    capacity: Capacity

    def apply(self, standing: Standing) -> Standing:
        return replace(standing, capacity=self.capacity)

    def words(self, names: Names) -> str:
        return _("The Watchers start with Capacity %(capacity)s.") % {"capacity": self.capacity}


class CampaignEnded(Happening, frozen=True):
    kind: ClassVar = "campaign-ended"
    undoable: ClassVar = False

    def apply(self, standing: Standing) -> Standing:
        return replace(standing, ended=True)

    def words(self, names: Names) -> str:
        return _("The campaign has ended.")


class CampaignResumed(Happening, frozen=True):
    kind: ClassVar = "campaign-resumed"
    undoable: ClassVar = False

    def apply(self, standing: Standing) -> Standing:
        return replace(standing, ended=False)

    def words(self, names: Names) -> str:
        return _("The campaign goes on after all.")


class EverythingRevealed(Happening, frozen=True):
    kind: ClassVar = "everything-revealed"
    undoable: ClassVar = False

    def apply(self, standing: Standing) -> Standing:
        return replace(standing, revealed=True)

    def words(self, names: Names) -> str:
        return _("All the Watchers' secrets are revealed.")


class SeatChanged(Happening, frozen=True):
    kind: ClassVar = "seat-changed"
    undoable: ClassVar = False
    name: str
    role: Role
    change: Literal["joined", "left", "removed"]

    def words(self, names: Names) -> str:
        sentence = {
            "joined": _("%(name)s joins the table (%(role)s)."),
            "left": _("%(name)s leaves the table (%(role)s)."),
            "removed": _("%(name)s is removed from the table (%(role)s)."),
        }
        return sentence[self.change] % {"name": self.name, "role": self.role.label}


class CellRenamed(Happening, frozen=True):
    kind: ClassVar = "cell-renamed"
    undoable: ClassVar = False
    cell: str
    before: str
    after: str

    def words(self, names: Names) -> str:
        before, after = (cell_name(names.cells[self.cell], name) for name in (self.before, self.after))
        return _("%(before)s is now called %(after)s.") % {"before": before, "after": after}

    def tags(self) -> Iterable[str]:
        return [f"cell:{self.cell}"]
