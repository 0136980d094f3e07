"""The timeline is folded from the viewer's events that are not undone, in a fixed number of queries."""

from collections import Counter

from msgspec.structs import replace

from insurgency.rules import Execution, OperationReport, Position, TribeState, WatcherReport
from insurgency.rules.execution import raid_rolls
from insurgency.rules.reports import tribe_effects
from operations.events import corrections
from operations.events import phases as h
from operations.events.campaigns import CampaignStarted, EarlierRound, PastBrought, WatchersMustered
from operations.events.happening import KINDS, GameState, Happening, decode
from operations.features.secrets.keyevents.happenings import KeyEventFired, KeyEventFiredForGm
from operations.reading.status import last_round_of
from operations.state import policy
from operations.state.scene import Scene

from .chapters import Cause, Chapter, LifeEvent, Measure, Timeline

TOLD = (
    PastBrought,
    CampaignStarted,
    WatchersMustered,
    KeyEventFired,
    KeyEventFiredForGm,
    corrections.Correction,
    h.RulesChanged,
    h.RulesetTakenUp,
    h.UnrestRolled,
    h.WatchersSealed,
    h.Executed,
    h.MissionDecided,
    h.OperationReported,
    h.WatchersReported,
    h.CapacityRecorded,
    h.RecordsKept,
    h.WatchersBroken,
    h.WatchersMended,
)


def timeline(scene: Scene) -> Timeline:
    kinds = [kind for kind, happening in KINDS.items() if issubclass(happening, TOLD)]
    events = scene.events().filter(kind__in=kinds, undone=False)
    builder, last = _TimelineBuilder(scene), last_round_of(scene)
    for number, kind, data in events.values_list("round", "kind", "data"):
        # What followed the last round of a finished game belongs to that round.
        builder.take(min(number, last), decode(kind, data))
    rounds = builder.rounds
    if rounds and not (rounds[-1].has_public_news or rounds[-1].causes or rounds[-1].key_events):
        rounds.pop()
    return Timeline(builder.opening, rounds, builder.earlier)


def _posted(table: EarlierRound, at_the_start: bool) -> Chapter:
    tribes = {key: TribeState(each.population, each.insurgency) for key, each in table.tribes.items()}
    cells = {f"{key}-{n}": key for key, each in table.tribes.items() for n in range(each.cells)}
    position = Position(tribes, dict(cells))
    return Chapter(table.number - at_the_start, position, None, closed=True, posted=table.number)


class _TimelineBuilder:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.state = GameState()
        self.opening = self.chapter = Chapter(0, self.state.position, None, closed=True)
        self.rounds: list[Chapter] = []
        self.earlier: list[Chapter] = []
        self.played = False
        # The GM's record of the round's rolls is held back here until the records are kept.
        self.execution = Execution((), ())
        self.titles: dict[str, str] = {}

    def take(self, number: int, happening: Happening) -> None:
        old = self.state
        self.state = new = happening.apply(old)
        if isinstance(happening, CampaignStarted):
            self.opening.round = happening.round - 1
            self._amend_opening(old.position, new.position)
            return
        if isinstance(happening, WatchersMustered):
            self.opening.capacity = new.capacity
            return
        if isinstance(happening, PastBrought):
            self.earlier = [_posted(table, happening.at_the_start) for table in happening.rounds]
            return
        if self.chapter is self.opening or self.chapter.round != number:
            self.chapter = Chapter(number, new.position, None)
            self.rounds.append(self.chapter)
        self.chapter.position = new.position
        if self.opening.capacity is not None:
            self.chapter.capacity = new.capacity
        self._explain(happening, old, new)

    def _explain(self, happening: Happening, old: GameState, new: GameState) -> None:
        chapter, causes = self.chapter, self.chapter.causes
        match happening:
            case h.OperationReported(report=report):
                chapter.operations.append(report)
                chapter.mission_note += happening.mission_note
                order = report.order
                causes += [
                    Cause(e.value, order.habitat, "operation", e.change, order.type) for e in report.effects
                ]
            case h.WatchersReported(report=seen):
                chapter.watchers.append(seen.beside(chapter.operations))
                # Unseen operations stay unnamed even for the GM, as the tribes' charts are outside the secret
                # frame.
                name = seen.name or (self.titles[seen.habitat] if self.scene.campaign.revealed else "")
                causes += [Cause(e.value, seen.habitat, "watchers", e.change, name) for e in seen.effects]
            case h.UnrestRolled():
                self.played = True
                causes += [
                    Cause("insurgency", r.tribe, "unrest", r.after - r.before) for r in happening.rolls
                ]
            case h.RecordsKept():
                self._close(happening)
            case h.WatchersSealed():
                self.titles = happening.titles
            case h.Executed():
                self.execution = happening.execution
            case h.MissionDecided():
                self.execution = self.execution.with_outcome(happening.outcome)
            case h.CapacityRecorded():
                self._explain_capacity(happening.after - happening.before)
            case h.RulesetTakenUp() if not (self.played or chapter.why("capacity")):
                self.opening.capacity = new.capacity
            case h.RulesetTakenUp() if new.capacity != old.capacity:
                causes.append(Cause("capacity", "", "rules", new.capacity - old.capacity))
            case h.RulesChanged() if self.played:
                self._admit(old.position, new.position)
            case h.RulesChanged():
                self._amend_opening(old.position, new.position)
            case corrections.Correction():
                self._correct(happening)
            case KeyEventFired():
                chapter.announcements.append(happening.text)
                chapter.key_events.append(happening.text)
            case KeyEventFiredForGm(announced=False):
                chapter.key_events.append(happening.title)
            case h.WatchersBroken() | h.WatchersMended():
                chapter.news = happening

    def _note(self, turn: LifeEvent) -> None:
        self.chapter.turns.append(turn)
        if turn.is_end:
            self.chapter.causes.append(Cause("cells", turn.home, "lost", -1, turn.cell))
        else:
            self.chapter.causes.append(Cause("cells", turn.home, "founded", 1, turn.cell))

    def _amend_opening(self, old: Position, new: Position) -> None:
        """House rules adopted before the first die give the tribes that they touch new opening values."""
        opening, chapter = self.opening, self.chapter
        kept = {key for key, tribe in new.tribes.items() if old.tribes.get(key) == tribe}
        tribes = {key: (opening.position if key in kept else new).tribes[key] for key in new.tribes}
        cells: dict[str, str | None] = {c: at for c, at in opening.position.cells.items() if at in kept}
        cells |= {cell: home for cell, home in new.cells.items() if home not in kept}
        opening.position = replace(opening.position, tribes=tribes, cells=cells)
        chapter.causes = [cause for cause in chapter.causes if cause.tribe in kept or not cause.tribe]
        chapter.turns = [turn for turn in chapter.turns if turn.home in kept]
        opening.turns = [
            LifeEvent(opening.round, cell, home or "", "opening") for cell, home in cells.items()
        ]

    def _admit(self, old: Position, new: Position) -> None:
        for key, tribe in new.tribes.items():
            if key not in old.tribes:
                self.chapter.causes += [
                    Cause("insurgency", key, "joined", tribe.insurgency),
                    Cause("population", key, "joined", tribe.population),
                ]
        for cell, home in new.cells.items():
            if home and cell not in old.cells:
                self._note(LifeEvent(self.chapter.round, cell, home, "joined"))

    def _correct(self, made: corrections.Correction) -> None:
        number, causes = self.chapter.round, self.chapter.causes
        match made:
            case corrections.TribeCorrected():
                causes.append(Cause(made.value, made.tribe, "correction", made.after - made.before, made.why))
            case corrections.CapacityCorrected():
                causes.append(Cause("capacity", "", "correction", made.after - made.before, made.why))
            case corrections.CellAdded():
                self._note(LifeEvent(number, made.cell, made.home, "added", reason=made.why))
            case corrections.CellRestored():
                self._note(LifeEvent(number, made.cell, made.home, "restored", reason=made.why))
            case corrections.CellDestroyed():
                self._note(LifeEvent(number, made.cell, made.home, "correction", reason=made.why))

    def _close(self, kept: h.RecordsKept) -> None:
        chapter = self.chapter
        chapter.closed = True
        chapter.deployed = self._deployed() if policy.READ_WATCHERS(self.scene.viewer) else chapter.watchers
        if self.scene.campaign.revealed:
            chapter.watchers = chapter.deployed
        rolled = Counter[tuple[Measure, str]]()
        for cause in chapter.causes:
            if cause.reason in ("operation", "watchers") and cause.measure != "capacity":
                rolled[cause.measure, cause.tribe] += cause.change
        for (value, key), change in rolled.items():
            before, after = (getattr(position.tribes[key], value) for position in (kept.before, kept.after))
            if clamped := after - before - change:
                chapter.causes.append(Cause(value, key, "limit", clamped))
        reports: list[OperationReport | WatcherReport] = [*chapter.watchers, *chapter.operations]
        fell_in = {cell: report for report in reports for cell in report.lost}
        for cell in kept.lost:
            report, home = fell_in.get(cell), kept.before.cells[cell] or ""
            raided = isinstance(report, WatcherReport)
            self._note(LifeEvent(chapter.round, cell, home, "raid" if raided else "operation", report))
        orders = {report.order.id: report for report in chapter.operations}
        for new in kept.recruits:
            if new.cell:
                self._note(LifeEvent(chapter.round, new.cell, new.tribe, "recruited", orders.get(new.order)))

    def _deployed(self) -> list[WatcherReport]:
        """Report every Watcher operation of the round by its name, whether or not it was seen."""
        abandoned = {seen.habitat for seen in self.chapter.watchers if seen.abandoned_checkpoint}
        return [
            WatcherReport(
                (at := done.order.habitat),
                self.titles[at],
                tribe_effects(done.effects),
                raid_rolls(done.dangers, self.execution.fallen),
                at in abandoned,
            )
            for done in self.execution.watchers
        ]

    def _explain_capacity(self, change: int) -> None:
        causes = [
            Cause("capacity", outcome.order.habitat, "operation", effect.change, outcome.order.type)
            for outcome in self.execution.outcomes
            for effect in outcome.effects
            if effect.value == "capacity"
        ]
        causes += [
            Cause("capacity", (at := outcome.order.habitat), "watchers", effect.change, self.titles[at])
            for outcome in self.execution.watchers
            for effect in outcome.effects
            if effect.value == "capacity"
        ]
        rules = self.scene.watcher_rules_in(self.chapter.round)
        if rules and rules.regain:
            causes.append(Cause("capacity", "", "regain", rules.regain))
        if clamped := change - sum(cause.change for cause in causes):
            causes.append(Cause("capacity", "", "limit", clamped))
        self.chapter.causes += causes
