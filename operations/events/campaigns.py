from typing import Annotated, ClassVar, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec import Meta
from msgspec.structs import replace

from insurgency.kits import Kit
from insurgency.rules import Ending, Position
from insurgency.rules.ruleset import MAX_CELLS, MAX_TRIBES, Capacity, Frozen, Insurgency, Key, Population
from operations.models import Phase
from tribes.endings import how_it_came, who_won
from tribes.models import Role
from tribes.models.campaigns import MAX_ROUND
from tribes.names import Names, cell_name
from tribes.viewers import Audience

from .happening import GameState, Lasting


class CampaignStarted(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy("The campaign begins.")
    round: int
    position: Position
    # These kits are on until the GM chooses others.
    kits: tuple[Kit, ...] = ()

    def apply(self, state: GameState) -> GameState:
        return replace(state, round=self.round, position=self.position)


class Posted(Frozen, frozen=True):
    population: Population
    insurgency: Insurgency
    cells: Annotated[int, Meta(ge=0, le=MAX_CELLS)]


class EarlierRound(Frozen, frozen=True):
    number: Annotated[int, Meta(ge=1, le=MAX_ROUND)]
    tribes: Annotated[dict[Key, Posted], Meta(max_length=MAX_TRIBES)]


class PastBrought(Lasting, frozen=True):
    """Tables of rounds that were played elsewhere appear in the charts, and decide nothing."""

    rounds: Annotated[tuple[EarlierRound, ...], Meta(max_length=1000)]
    # The tables show either where their rounds began, as the opening position does, or where they ended.
    at_the_start: bool

    def words(self, names: Names) -> str:
        numbers = ", ".join(str(each.number) for each in self.rounds)
        return _("The tables of earlier rounds are brought along: %(rounds)s.") % {"rounds": numbers}


class WatchersMustered(Lasting, frozen=True):
    audience: ClassVar = Audience.GM
    sentence: ClassVar = gettext_lazy("The Watchers start with Capacity %(capacity)s.")
    capacity: Capacity

    def apply(self, state: GameState) -> GameState:
        return replace(state, capacity=self.capacity)


class CampaignEnded(Lasting, frozen=True):
    """`ending` is the ending that decided the campaign. From then on it is no secret."""

    ending: Ending | None = None

    def apply(self, state: GameState) -> GameState:
        return replace(state, ended=True)

    def words(self, names: Names) -> str:
        outcome = f" {who_won(self.ending.key)}. {how_it_came(self.ending)}" if self.ending else ""
        return _("The campaign has ended.") + outcome


class CampaignResumed(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy("The campaign goes on after all.")

    def apply(self, state: GameState) -> GameState:
        return replace(state, ended=False)


class EverythingRevealed(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy("All the Watchers' secrets are revealed.")

    def apply(self, state: GameState) -> GameState:
        return replace(state, revealed=True)


class SeatChanged(Lasting, frozen=True):
    people: ClassVar = ("name",)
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


class SeatLinkMade(Lasting, frozen=True):
    people: ClassVar = ("helper", "name")
    sentence: ClassVar = gettext_lazy("%(helper)s makes a link that gives %(name)s their seat back.")
    helper: str
    name: str


class SeatRegained(Lasting, frozen=True):
    people: ClassVar = ("before", "after")
    sentence: ClassVar = gettext_lazy(
        "The link to the seat of %(before)s is used, by someone who gives the name %(after)s."
    )
    before: str
    after: str


class CellRenamed(Lasting, frozen=True):
    cell: str
    before: str
    after: str

    def words(self, names: Names) -> str:
        before, after = (cell_name(names.cells[self.cell], name) for name in (self.before, self.after))
        return _("%(before)s is now called %(after)s.") % {"before": before, "after": after}


class OrdersHandedOver(Lasting, frozen=True):
    people: ClassVar = ("name",)
    audience: ClassVar = Audience.PLAYERS
    name: str
    count: int

    def words(self, names: Names) -> str:
        return ngettext(
            "%(name)s has left the table. Their order is handed to the other players.",
            "%(name)s has left the table. Their %(count)s orders are handed to the other players.",
            self.count,
        ) % self.placeholders(names)


class GmSeatHandedOver(Lasting, frozen=True):
    people: ClassVar = ("before", "after")
    before: str
    after: str
    was_player: bool = False
    # The old GM's seat is stored by number too, since an import may give it another name.
    seat: int | None = None

    def words(self, names: Names) -> str:
        sentence = (
            _("%(before)s hands the GM's seat to %(after)s, until now a player, and stays as a spectator.")
            if self.was_player
            else _("%(before)s hands the GM's seat to %(after)s, and stays as a spectator.")
        )
        return sentence % self.placeholders(names)


class OrganiserNamed(Lasting, frozen=True):
    people: ClassVar = ("name",)
    sentence: ClassVar = gettext_lazy("%(name)s is now an organiser.")
    name: str


class CampaignDeleted(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy("The campaign is deleted.")


class CampaignRestored(Lasting, frozen=True):
    deadline_lifted: bool = False

    def words(self, names: Names) -> str:
        if self.deadline_lifted:
            return _("The deleted campaign is restored. The deadline that passed meanwhile no longer counts.")
        return _("The deleted campaign is restored.")


class BackupRestored(Lasting, frozen=True):
    """The campaign came back from a backup, in which `round` waited for `phase` to be run."""

    round: int
    phase: Phase
    deadline_lifted: bool = False

    def words(self, names: Names) -> str:
        words = _("The campaign is restored from a backup. Whatever was done after that backup is gone.")
        if self.deadline_lifted and self.phase == Phase.PLANNING:
            words += " " + _("The deadline that passed meanwhile no longer counts.")
        return words


class BackupDownloaded(Lasting, frozen=True):
    host: str
    sentence: ClassVar = gettext_lazy(
        "The host, %(host)s, has downloaded a backup. Such a file holds both sides' secrets."
    )


class Adoption(Lasting, frozen=True):
    """House rules were adopted, and apply from `from_round` on."""

    abstract: ClassVar = True
    from_round: int
