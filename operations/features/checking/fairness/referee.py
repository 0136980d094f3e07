"""The referee plays each phase again, to check that the log records what the rules produce."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import islice

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency import rules
from insurgency.rules import Ruleset
from insurgency.rules.endings import facts_of
from operations.events import phases as h
from operations.events.campaigns import CampaignEnded, CampaignStarted, WatchersMustered
from operations.events.corrections import CapacityCorrected, CellAdded, TribeCorrected
from operations.events.endings import EndingEvent, EndingReached, newly_reached, not_withdrawn
from operations.events.happening import GameState, Happening
from operations.events.log import rounds_alone
from operations.events.phases import whole_execution
from operations.events.reveals import PlanRevealed
from operations.events.tabletop import WatchersLocked
from operations.features.missions.happenings import MissionSecret, MissionStep
from operations.models import Phase
from operations.models.orders import make_order
from operations.play.recording import reports_of

from .differences import Difference, insist_equal
from .seeds import SeedTrail
from .timeline import LogTimeline

_PHASES: dict[type[Happening], Phase] = {
    WatchersMustered: Phase.INSURGENCY,
    h.RulesetTakenUp: Phase.INSURGENCY,
    h.RulesChanged: Phase.INSURGENCY,
    h.UnrestRolled: Phase.INSURGENCY,
    h.OrderDropped: Phase.PLANNING,
    h.WatchersSealed: Phase.PLANNING,
    h.PlansSealed: Phase.PLANNING,
    h.Executed: Phase.EXECUTION,
    h.MissionDecided: Phase.MISSION,
    h.OperationReported: Phase.RECORDS,
    h.WatchersReported: Phase.RECORDS,
    h.CapacityRecorded: Phase.RECORDS,
    h.RecordsKept: Phase.RECORDS,
    EndingReached: Phase.CLOSED,
    h.SeedsRevealed: Phase.CLOSED,
}


class Referee:
    """The referee judges each happening by the timeline before it, and trusts unknown kinds."""

    def __init__(self, editions: Mapping[int, Ruleset], timeline: LogTimeline, seeds: SeedTrail) -> None:
        self.editions = editions
        self.timeline = timeline
        self.seeds = seeds
        self._reports: list[Happening] = []
        self._revealed: dict[int, set[str]] = defaultdict(set)

    @property
    def state(self) -> GameState:
        return self.timeline.state

    @property
    def ruleset(self) -> Ruleset:
        return self._edition(self.state.edition)

    def _edition(self, number: int) -> Ruleset:
        if number not in self.editions:
            raise Difference(_("Edition %(number)s of the house rules is missing.") % {"number": number})
        return self.editions[number]

    def judge(self, happening: Happening) -> None:
        insist_equal("phase", self.state.phase, _PHASES.get(type(happening), self.state.phase))
        insist_equal("data", happening, self._due(happening))
        if isinstance(happening, PlanRevealed):
            self._revealed[self.state.round].add(happening.habitat)

    def _due(self, told: Happening) -> Happening:
        """Return what the rules would have recorded in place of this happening."""
        position, capacity, earlier = self.state.position, self.state.capacity, self.timeline.earlier
        match told:
            case CampaignStarted():
                return replace(told, position=rules.opening_position(self.ruleset.rules))
            case h.RoundOpened():
                return self._opening()
            case h.RulesetTakenUp():
                full = self._edition(told.edition).watchers.full_capacity
                return told if told.capacity == full else replace(told, capacity=min(capacity, full))
            case h.RulesChanged():
                # Before the first die, new house rules may also replace the opening values.
                first_round = self.timeline.in_force[0].event.round
                position = told.position if self.state.round == first_round else position
                return replace(told, position=rules.settle(self.ruleset.rules, position))
            case h.UnrestRolled():
                dice = self.seeds.dice(told)
                return replace(told, rolls=rules.roll_unrest(self.ruleset.rules, position, dice))
            case h.WatchersSealed():
                both = self.ruleset.rules, self.ruleset.watchers
                rules.insist(rules.review_watcher_plan(*both, position, capacity, told.orders, self._fixed()))
                names = self.ruleset.watchers.repertoire
                return replace(told, titles={o.habitat: names[o.type].name for o in told.orders})
            case h.PlansSealed():
                earlier(h.WatchersSealed)
                rules.insist(rules.review_plan(self.ruleset.rules, position, told.orders))
                orders = (
                    make_order(o.type, o.habitat, o.cells, o.disinformation, o.scouting) for o in told.orders
                )
                return replace(told, orders=tuple(orders), position=position)
            case h.Executed():
                sealed, watchers = earlier(h.PlansSealed), earlier(h.WatchersSealed).orders
                dice = self.seeds.dice(told)
                return replace(
                    told,
                    execution=rules.execute(self.ruleset, sealed.position, sealed.orders, watchers, dice),
                )
            case h.MissionDecided():
                execution, dice = earlier(h.Executed).execution, self.seeds.dice(told)
                return replace(
                    told, outcome=rules.decide_mission(self.ruleset, execution, told.verdict, dice)
                )
            case h.OperationReported() | h.WatchersReported():
                if not (due := self._next_report()):
                    raise Difference(_("It reports something that was not rolled."))
                return due
            case h.CapacityRecorded():
                if self._next_report():
                    raise Difference(_("A report is missing before it."))
                return replace(told, before=capacity, after=self._records(capacity).capacity)
            case h.RecordsKept():
                kept = self._records(earlier(h.CapacityRecorded).before)
                return replace(
                    told, before=position, after=kept.position, lost=kept.lost, recruits=kept.recruits
                )
            case h.WatchersBroken():
                insist_equal(told.kind, len(self.timeline.so_far(h.WatchersBroken)) + 1, self._breakings())
            case EndingReached():
                insist_equal(told.kind, [told], self._untold_endings()[:1])
            case CampaignEnded(ending=rules.Ending() as ending):
                reached = [each.ending for each in self.timeline.newest_first(EndingReached)]
                if ending not in reached:
                    raise Difference(_("It ends by an ending that was not reached."))
            case MissionStep() | MissionSecret() if told.rolls:
                _insist_shown_as_rolled(told)
                dice = self.seeds.dice(told)
                rolls = (replace(r, faces=dice.roll(r.label, len(r.faces), r.sides)) for r in told.rolls)
                return replace(told, rolls=tuple(rolls))
            case TribeCorrected():
                return replace(told, before=getattr(position.tribes[told.tribe], told.value))
            case CapacityCorrected():
                return replace(told, before=capacity)
            case CellAdded():
                return replace(told, cell=rules.found_cell(position, told.home)[1])
        return told

    def _fixed(self) -> Collection[str]:
        """The Watchers' orders in these habitats stand, even if Capacity has fallen since."""
        locked = self.timeline.so_far(WatchersLocked)
        return self.ruleset.rules.valley if locked else self._revealed[self.state.round]

    def _opening(self) -> h.RoundOpened:
        number = self.state.round
        if not self.timeline.so_far(h.RoundOpened):
            return h.RoundOpened(number)
        insist_equal("phase", self.state.phase, Phase.CLOSED)
        self.seeds.insist_revealed(number)
        insist_equal(h.WatchersBroken.kind, len(self.timeline.so_far(h.WatchersBroken)), self._breakings())
        insist_equal(EndingReached.kind, [], self._untold_endings())
        return h.RoundOpened(number + 1)

    def _untold_endings(self) -> list[EndingReached]:
        state, past = self.state, self.timeline.newest_first
        if not (self.ruleset.endings and state.capacity):
            return []
        now = len(self.timeline.so_far(EndingReached))
        records = next(islice(past(h.RecordsKept), 1, None), None)
        capacity = next(islice(past(h.CapacityRecorded), 1, None), None)
        course = rules.Course(state.round, rounds_alone(past(h.RecordsKept)))
        told = not_withdrawn(reversed(list(past(EndingEvent))[now:]))
        facts = facts_of(self.ruleset, state.position, state.capacity, course)
        return list(newly_reached(self.ruleset, facts, records, capacity, told))[now:]

    def _breakings(self) -> int:
        """Count how often Capacity has fallen to 0 this round, in the records or by a correction."""
        changes = self.timeline.so_far(h.CapacityRecorded) + self.timeline.so_far(CapacityCorrected)
        return sum(1 for change in changes if change.before and not change.after)

    def _rolled(self) -> tuple[h.Executed, h.MissionDecided | None]:
        return self.timeline.earlier(h.Executed), next(iter(self.timeline.so_far(h.MissionDecided)), None)

    def _next_report(self) -> Happening | None:
        told = len(self.timeline.so_far(h.OperationReported)) + len(self.timeline.so_far(h.WatchersReported))
        if not told:
            sealed = self.timeline.earlier(h.PlansSealed)
            self._reports = list(reports_of(self.ruleset, sealed, *self._rolled()))
        return self._reports[told] if told < len(self._reports) else None

    def _records(self, capacity: int) -> rules.Records:
        execution = whole_execution(*self._rolled())
        return rules.keep_records(self.ruleset, self.state.position, capacity, execution)


def _insist_shown_as_rolled(step: MissionStep | MissionSecret) -> None:
    """Every die shown must have been rolled. The reverse need not hold: a miss hides its damage roll."""
    shown = Counter[str | int](face for note in step.notes for face in note.faces)
    shown.update(face for note in step.notes for handful in note.handfuls for face in handful.faces)
    shown.update(note.about["face"] for note in step.notes if "face" in note.about)
    if shown - Counter(face for roll in step.rolls for face in roll.faces):
        raise Difference(_("It shows a die that was not rolled."))
