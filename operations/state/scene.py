"""What a page is built from: the campaign as one viewer may know it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.functional import cached_property
from msgspec.structs import replace

from insurgency.rules import OperationReport, Position, Squads, WatcherRules
from operations.events.happening import Happening, read
from operations.events.log import visible_events
from operations.events.phases import OperationReported, WatchersReported
from operations.models import (
    Event,
    Move,
    Operation,
    Proposal,
    Round,
    ValleyPicture,
    WatcherForce,
    WatcherOperation,
)
from tribes.models import Campaign, Cell, Edition, Invitation, Role, Seat
from tribes.names import Names
from tribes.positions import living_cells, load_position
from tribes.viewers import TALK_COUNTERS, Audience, Viewer, revision_for

from . import policy
from .dating import Dating
from .situation import IS_WORKING, Situation

T = TypeVar("T")
FatalOperations = dict[int, list[OperationReport]]
_LOST = " outcome:lost "
# A query costs more to compose than to run, so this one is composed once and fetches all that a page needs.
_ROUNDS = Round.objects.select_related("edition").annotate(
    picture=Subquery(ValleyPicture.objects.filter(campaign=OuterRef("campaign")).values("digest")),
    is_working=IS_WORKING,
    has_helpers_links=Exists(
        Invitation.objects.filter(campaign=OuterRef("campaign"), helper__isnull=False, revoked_at=None)
    ),
    last_public_event_at=Subquery(
        Event.objects.filter(campaign=OuterRef("campaign"), audience=Audience.ALL).reverse().values("at")[:1]
    ),
)


@dataclass(frozen=True)
class WatcherSide:
    rules: WatcherRules
    capacity: int

    @property
    def squads(self) -> Squads:
        return self.rules.squads(self.capacity)


@dataclass(frozen=True)
class Entry:
    happening: Happening
    names: Names
    round: int
    at: datetime
    actor: str
    audience: Audience
    undone: bool

    @property
    def words(self) -> str:
        return self.happening.words(self.names)


def fatal_operations(events: Iterable[Event]) -> FatalOperations:
    """Map each round to the reported operations in which a cell was lost."""
    found: FatalOperations = {}
    for event in events:
        if _LOST in event.tags and not event.undone and isinstance(told := read(event), OperationReported):
            found.setdefault(event.round, []).append(told.report)
    return found


def _public_part(load: Callable[["Scene"], T]) -> "cached_property[T]":
    """Mark a part that is the same for every viewer. The `public` scene loads it for all related scenes."""

    @wraps(load)
    def part(scene: "Scene") -> T:
        return load(scene) if scene.public is scene else cast(T, getattr(scene.public, load.__name__))

    return cached_property(part)


class Scene(Situation):
    """Each part is loaded when first used, in one query whatever the campaign's size."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign
        self._names: dict[int, Names] = {}

    @_public_part
    def _annotated_round(self) -> Round:
        return _ROUNDS.get(campaign=self.campaign, number=self.number)

    @_public_part
    def _round(self) -> Round:
        return self._annotated_round

    @property
    def is_working(self) -> bool:
        return bool(vars(self._annotated_round)["is_working"])

    @cached_property
    def public(self) -> "Scene":
        """This is the scene of a spectator with no seat, so whatever is made from it can be shown to all."""
        viewer = self.viewer
        return self if viewer.is_onlooker else Scene(Viewer(self.campaign, Role.SPECTATOR, None, viewer.ref))

    def seen_by(self, role: Role) -> "Scene":
        """Return the scene of that role with no seat."""
        if role == Role.SPECTATOR:
            return self.public
        other = Scene(Viewer(self.campaign, role, None, self.viewer.ref))
        other.public = self.public
        return self if self.viewer == other.viewer else other

    def afresh(self) -> "Scene":
        """Return a new scene after a write, which ends the request's snapshot."""
        viewer = self.viewer
        return Scene(Viewer(Campaign.objects.get(pk=self.campaign.pk), viewer.role, viewer.seat, viewer.ref))

    def as_left(self, present: Round, position: Position) -> "Scene":
        """This is `afresh` for a service that has returned its round and position, and saves reading them."""
        viewer = self.viewer
        after = Scene(Viewer(present.campaign, viewer.role, viewer.seat, viewer.ref))
        after.public._round, after.public.position = present, position
        return after

    def is_current(self) -> bool:
        """Ask the database whether everything that this viewer may see is still as the scene found it."""
        campaign = Campaign.objects.filter(pk=self.campaign.pk)
        counters = campaign.values_list("public_revision", "players_revision", "gm_revision")
        return [revision_for(self.viewer.role, *row) for row in counters] == [self.viewer.revision]

    @cached_property
    def last_event_at(self) -> datetime | None:
        if self.public is self:
            return cast(datetime | None, vars(self._annotated_round)["last_public_event_at"])
        return self.events().values_list("at", flat=True).last()

    @property
    def rooms(self) -> list[Audience]:
        return policy.rooms_of(self.viewer)

    @property
    def heard(self) -> int:
        """This number rises with every change in the viewer's discussions."""
        return sum(getattr(self.campaign, TALK_COUNTERS[room]) for room in self.rooms)

    @cached_property
    def actions(self) -> frozenset[str]:
        return policy.actions_for(self, self.viewer)

    @property
    def sees_the_resistances_plan(self) -> bool:
        return policy.may_read_drafts(self, self.viewer, Role.PLAYER)

    @cached_property
    def drafts(self) -> list[Operation]:
        return list(self._round.operations.all()) if self.sees_the_resistances_plan else []

    @cached_property
    def proposals(self) -> list[Proposal]:
        return list(self._round.proposals.all()) if policy.READ_PLAYERS_SECRETS(self.viewer) else []

    @cached_property
    def moves(self) -> list[Move]:
        return list(self._round.moves.all()) if policy.READ_PLAYERS_SECRETS(self.viewer) else []

    @cached_property
    def watcher_drafts(self) -> list[WatcherOperation]:
        may_read = policy.may_read_drafts(self, self.viewer, Role.GM)
        return list(self._round.watcher_operations.all()) if may_read else []

    def plan_revision(self, side: str) -> int:
        return self._round.revision_of(side) if policy.may_read_drafts(self, self.viewer, side) else 0

    @_public_part
    def cells(self) -> Iterable[Cell]:
        """These are all cells that the log may name, including the fallen. They are read on first use."""
        return self.campaign.cells.all()

    @_public_part
    def living_cells(self) -> list[Cell]:
        return living_cells(self.campaign)

    @_public_part
    def position(self) -> Position:
        return load_position(self.campaign, self.living_cells)

    @_public_part
    def names(self) -> Names:
        return Names(self.rules, self.cells, self.living_cells)

    @property
    def picture_url(self) -> str | None:
        """The address of the map's picture depends on the viewer's way in, and changes with the picture."""
        digest: str | None = vars(self._annotated_round)["picture"]
        return digest and f"{self.viewer.url('valley-picture')}?v={digest}"

    @_public_part
    def seats(self) -> list[Seat]:
        return list(self.campaign.seats.filter(left_at=None))

    @cached_property
    def link_to_own_seat(self) -> Invitation | None:
        """Find a helper's link that would give away the viewer's seat. Its token is left unread."""
        if self.viewer.seat is None or self.viewer.is_gm:
            return None
        if not vars(self._annotated_round)["has_helpers_links"]:
            return None
        links = Invitation.objects.filter(seat=self.viewer.seat, revoked_at=None).only("expires_at", "helper")
        return next((link for link in links if link.helper_id and link.expires_at > timezone.now()), None)

    @cached_property
    def watchers(self) -> WatcherSide | None:
        if not policy.READ_WATCHERS(self.viewer):
            return None
        capacity = WatcherForce.objects.values_list("capacity", flat=True).get(campaign=self.campaign)
        return WatcherSide(self._round.edition.ruleset.watchers, capacity)

    @property
    def watcher_side(self) -> WatcherSide:
        """Return the Watchers' side for a page that only the GM may use, and refuse anyone else."""
        if not policy.READ_GM_SECRETS(self.viewer) or self.watchers is None:
            raise PermissionDenied
        return self.watchers

    @cached_property
    def _editions(self) -> dict[int, Edition]:
        editions = self.campaign.editions.filter(pk__in=self.campaign.rounds.values("edition")).in_bulk()
        return {number: editions[pk] for number, pk in self.campaign.rounds.values_list("number", "edition")}

    def names_in(self, round_number: int) -> Names:
        """Return the names, and with them the `rules`, as they were in that round."""
        edition = self._editions.get(round_number, self._round.edition)
        if edition.pk not in self._names:
            self._names[edition.pk] = Names(edition.ruleset.rules, self.cells)
        return self._names[edition.pk]

    def names_for_one_round(self, round_number: int) -> Names:
        """This is `names_in` for a page about one round. It reads no other round's rules or cells."""
        both = _ROUNDS.filter(campaign=self.campaign, number__in=(round_number, self.number))
        rounds = {each.number: each for each in both}
        present = vars(self.public).setdefault("_annotated_round", rounds[self.number])
        edition = rounds.get(round_number, present).edition
        lived_then = Cell.objects.filter(
            Q(lost_in=None) | Q(lost_in__gte=round_number),
            campaign=self.campaign,
            founded_in__lte=round_number,
        )
        return Names(edition.ruleset.rules, self.cells, lived_then)

    def watcher_rules_in(self, round_number: int) -> WatcherRules | None:
        """Return the Watchers' rules as they were in that round, if the viewer may know them."""
        if not policy.READ_WATCHERS(self.viewer):
            return None
        return self._editions.get(round_number, self._round.edition).ruleset.watchers

    @cached_property
    def _events(self) -> QuerySet[Event]:
        return visible_events(self.campaign, policy.audiences_of(self.viewer))

    def events(self) -> QuerySet[Event]:
        return self._events.all()

    def readable(self, events: Iterable[Event]) -> list[Event]:
        audiences = policy.audiences_of(self.viewer)
        return [event for event in events if event.audience in audiences]

    @cached_property
    def dating(self) -> Dating:
        return Dating(self.events())

    @cached_property
    def _fatal_operations(self) -> FatalOperations:
        return fatal_operations(self.events().filter(kind=OperationReported.kind, tags__contains=_LOST))

    def as_shown(
        self, happening: Happening, number: int, sequence: int, fatal: FatalOperations | None = None
    ) -> Happening:
        """Adjust a happening of round `number` for the other events that change how it reads."""
        if isinstance(happening, WatchersReported) and happening.report.dangers:
            fatal = self._fatal_operations if fatal is None else fatal
            return replace(happening, report=happening.report.beside(fatal.get(number, ())))
        return self.dating.corrected(happening, sequence)

    def entry(self, event: Event, names: Names | None = None, fatal: FatalOperations | None = None) -> Entry:
        """A caller that holds the whole round passes its `fatal`, so that no other round is read."""
        names = names or self.names_in(event.round)
        happening = self.as_shown(read(event), event.round, event.sequence, fatal)
        return Entry(
            happening, names, event.round, event.at, event.actor, Audience(event.audience), event.undone
        )
