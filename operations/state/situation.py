"""Where a campaign's play stands. Services, pages and the policy all take these facts from here."""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import cast

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from insurgency.rules import Course, Position, Rules
from operations.events.deadlines import ClockPaused, DeadlineChanged
from operations.events.happening import H, decode
from operations.events.log import course_of, standing_pause
from operations.events.phases import UnrestRolled
from operations.events.reveals import PlanRevealed
from operations.events.tabletop import PlanShown, WatchersLocked
from operations.models import Awake, Event, Phase, PhaseRequest, Round
from tribes.models import Campaign, RealDice, Role, Seat

# A query for a round can use this to learn whether a phase is requested for the campaign's present step.
IS_WORKING = Exists(
    PhaseRequest.objects.filter(campaign=OuterRef("campaign"), step=OuterRef("campaign__step"))
)


def is_awaited(campaign: Campaign, phase: Phase, seat: Seat) -> bool:
    if campaign.ended or seat.role == Role.SPECTATOR:
        return False
    if seat.is_away and not (seat.manages and phase.is_sealed):
        return False
    if phase == Phase.PLANNING:
        return not (seat.ready or campaign.on_autopilot(seat.role))
    return phase == Phase.INSURGENCY or seat.manages


class Situation(ABC):
    """Every fact in a situation is open to all seats."""

    campaign: Campaign

    @property
    @abstractmethod
    def _round(self) -> Round: ...

    @property
    @abstractmethod
    def seats(self) -> list[Seat]: ...

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @abstractmethod
    def events(self) -> QuerySet[Event]: ...

    @cached_property
    def _logs(self) -> dict[int, list[tuple[str, str]]]:
        """Map each round that has been asked about to the kind and data of its events in force."""
        return {}

    def all_in_round(self, number: int, kind: type[H]) -> list[H]:
        """The whole round is fetched, so that one query answers every question about it."""
        if number not in self._logs:
            events = self.events().filter(round=number, undone=False)
            self._logs[number] = list(events.values_list("kind", "data"))
        return [cast(H, decode(*event)) for event in self._logs[number] if event[0] == kind.kind]

    def all_this_round(self, kind: type[H]) -> list[H]:
        return self.all_in_round(self.number, kind)

    def this_round(self, kind: type[H]) -> H | None:
        return next(reversed(self.all_this_round(kind)), None)

    def earlier(self, kind: type[H]) -> H:
        """Return a happening that an earlier phase of this round must have recorded."""
        if (happening := self.this_round(kind)) is None:
            raise LookupError(f"Round {self.number} has no {kind.kind} event.")
        return happening

    @property
    def number(self) -> int:
        return self.campaign.round_number

    @property
    def phase(self) -> Phase:
        return Phase(self._round.phase)

    @property
    def rules(self) -> Rules:
        return self._round.edition.ruleset.rules

    @property
    def course(self) -> Course:
        return course_of(self.events(), self.number - (self.phase != Phase.CLOSED), self.position)

    @property
    def is_unplayed(self) -> bool:
        """An undone roll counts as play too, since an undo brings back the old position with every cell."""
        return self.phase == Phase.INSURGENCY and not self.events().filter(kind=UnrestRolled.kind).exists()

    @property
    def is_running(self) -> bool:
        return not (self.campaign.ended or self.campaign.deleted_at)

    @property
    def in_planning(self) -> bool:
        """Planning lasts until the seal, which can come a moment after the deadline."""
        return self.is_running and self.phase == Phase.PLANNING

    @property
    def deadline(self) -> datetime | None:
        deadline = self._round.deadline if self.phase == Phase.PLANNING else None
        if deadline is None or deadline > timezone.now():
            return deadline
        # A deadline that passes while the clock is held, or while the host is asleep, does not count.
        fell_asleep = Awake.asleep_since()
        return None if self.campaign.clock_held or (fell_asleep and fell_asleep < deadline) else deadline

    @property
    def time_was_given_back(self) -> bool:
        change = self.this_round(DeadlineChanged)
        return change is not None and change.host_slept

    @property
    def pause(self) -> ClockPaused | None:
        return standing_pause(self.events()) if self.campaign.clock_held else None

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    @property
    def planning_is_open(self) -> bool:
        return self.in_planning and not self.is_overdue

    @property
    def is_working(self) -> bool:
        return PhaseRequest.objects.filter(campaign=self.campaign, step=self.campaign.step).exists()

    def rolls_by_hand(self, phase: Phase | None = None) -> bool:
        phase, real_dice = phase or self.phase, self.campaign.real_dice
        if phase == Phase.INSURGENCY:
            return real_dice != RealDice.NONE
        return phase in (Phase.EXECUTION, Phase.MISSION) and real_dice == RealDice.ALL

    def seats_of(self, role: Role) -> list[Seat]:
        return [seat for seat in self.seats if seat.role == role]

    @property
    def has_gm(self) -> bool:
        return bool(self.seats_of(Role.GM))

    @property
    def has_players(self) -> bool:
        return bool(self.seats_of(Role.PLAYER))

    @property
    def has_seated_players(self) -> bool:
        """Unlike `has_players`, this does not count an imported seat that nobody has claimed."""
        return any(seat.account_id for seat in self.seats_of(Role.PLAYER))

    @property
    def has_leaders(self) -> bool:
        """Leaders and votes are never in play for a lone player or a spoken plan."""
        return bool(self.campaign.wants_leaders) and self.is_a_team

    @property
    def is_a_team(self) -> bool:
        """The players are a team if several of them plan on their own screens."""
        return len(self.seats_of(Role.PLAYER)) > 1 and not (self.in_planning and self.is_shown)

    @property
    def newcomers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.waiting]

    @property
    def awaited_sides(self) -> dict[Role, list[Seat]]:
        """Map each side that the seal waits for to its seats that are not ready.

        A side on autopilot is always ready. Any other side is never ready if it has no seats, or if all its
        players are away and none has marked this plan ready.
        """
        awaited = {}
        for role in (Role.PLAYER, Role.GM):
            side = self.seats_of(role)
            unready = [seat for seat in side if is_awaited(self.campaign, Phase.PLANNING, seat)]
            present = [seat for seat in side if seat.ready or not seat.is_away]
            if unready or not (present or self.campaign.on_autopilot(role)):
                awaited[role] = unready
        return awaited

    @property
    def is_locked(self) -> bool:
        """The GM locks the Watchers' plan in order to enter a plan that the players speak."""
        return self.this_round(WatchersLocked) is not None

    @property
    def is_shown(self) -> bool:
        """Say whether the GM may see the Resistance's open plan, which is possible only after the lock."""
        return self.this_round(PlanShown) is not None

    @property
    def revealed_habitats(self) -> frozenset[str]:
        """The Watchers' plan for these habitats was revealed, and stays fixed even through an undo."""
        return frozenset(shown.habitat for shown in self.all_this_round(PlanRevealed))

    @property
    def committed_habitats(self) -> frozenset[str]:
        """The Watchers' orders in these habitats keep their squads, even if Capacity is corrected."""
        return self.revealed_habitats.union(self.rules.valley if self.is_locked else ())
