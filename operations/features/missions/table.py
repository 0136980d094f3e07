"""The table is folded from the events that the reader may see, so a player's has no dossiers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import dropwhile

from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property

from insurgency.kits.combat.units import Fighter
from insurgency.kits.steps import Note
from operations.events.campaigns import CampaignStarted
from operations.events.happening import Happening, decode
from operations.models import Event
from tribes.viewers import Audience

from .happenings import MissionCleared, MissionSecret, MissionStep, MissionStepUndone, Noted
from .pieces import Dossier, MissionSetting, Unit, UnitSheet
from .words.notes import note_words

KINDS = (MissionStep.kind, MissionSecret.kind, MissionStepUndone.kind, MissionCleared.kind)
UNKNOWN = UnitSheet()


@dataclass
class LogRecord:
    happening: Happening
    secret: bool
    actor: str
    round: int
    sequence: int
    undone: bool

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.happening.notes if isinstance(self.happening, Noted) else ()

    @cached_property
    def lines(self) -> list[tuple[str, Note]]:
        """Pair each note with its words. An undo or a clearing has no notes, and reads as one sentence."""
        if sentence := self.happening.sentence:
            return [(str(sentence), Note(""))]
        return [(note_words(note), note) for note in self.notes]


@dataclass
class Pieces:
    units: dict[str, Unit] = field(default_factory=dict)
    dossiers: dict[str, Dossier] = field(default_factory=dict)
    stage: MissionSetting = field(default_factory=MissionSetting)

    @property
    def unseen(self) -> set[str]:
        return {key for key, unit in self.units.items() if unit.sheet is None}

    def known_sheet(self, key: str) -> UnitSheet | None:
        return self.units[key].sheet or (self.dossiers[key].sheet if key in self.dossiers else None)

    def sheet(self, key: str) -> UnitSheet:
        return self.known_sheet(key) or UNKNOWN

    @property
    def fighting(self) -> bool:
        return "combat" in self.stage.kits and bool(self.stage.encounter.round)

    def is_wreck(self, key: str) -> bool:
        """An enemy is gone once its machine is destroyed, whereas a character outlives their mech."""
        return "combat" in self.stage.kits and self.units[key].hostile and self.units[key].status.destroyed

    def fighters(self) -> dict[str, Fighter]:
        return {
            key: Fighter(unit.hostile, self.sheet(key).mech, unit.status) for key, unit in self.units.items()
        }


@dataclass
class MissionTable(Pieces):
    # The log holds this round's records, oldest first.
    log: list[LogRecord] = field(default_factory=list)
    # `steps` holds the steps since the table was cleared, without those that were taken back.
    steps: list[LogRecord] = field(default_factory=list)
    round: int = 0

    @property
    def seen(self) -> int:
        return sum(not record.secret for record in self.log)

    @property
    def last_step(self) -> LogRecord | None:
        """Only a step in this round's log counts, so that nothing unseen can be taken back."""
        return self.steps[-1] if self.steps and self.steps[-1].round == self.round else None

    def last_word(self, *rollers: str) -> Note:
        """Find this round's newest note about these rollers: a roll to push, or a call to answer."""
        notes = (note for step in reversed(self.steps) if step.round == self.round for note in step.notes)
        return next((note for note in notes if note.about.get("roller") in rollers), Note(""))

    def gear_of(self, roll: Note) -> str:
        """Follow any renaming to the present name of the gear that a roll was made with."""
        notes = (note for step in self.steps for note in step.notes)
        name = str(roll.about.get("gear", ""))
        for note in dropwhile(lambda note: note is not roll, notes):
            item = note.about.get("holder"), note.about.get("list"), note.about.get("name")
            if note.code == "item-renamed" and item == (roll.about["roller"], "character.gear", name):
                name = str(note.about["text"])
        return name

    def _apply(self, happening: Happening) -> None:
        if isinstance(happening, MissionSecret):
            self.dossiers |= happening.dossiers
        elif isinstance(happening, MissionStep):
            self.stage = happening.stage or self.stage
            for key, unit in happening.units.items():
                if unit:
                    self.units[key] = unit
                else:
                    self.units.pop(key, None)


def table_of(events: QuerySet[Event], number: int) -> MissionTable:
    events = events.filter(kind__in=(*KINDS, CampaignStarted.kind), undone=False)
    cleared = events.filter(kind=MissionCleared.kind).order_by("-sequence").values("sequence")[:1]
    rows = events.filter(Q(sequence__gte=Coalesce(Subquery(cleared), 0)) | Q(round=number))
    found = list(rows.values_list("sequence", "kind", "audience", "data", "actor", "round"))
    table, taken = MissionTable(round=number), _taken_back(row[:3] for row in found if row[1] in KINDS)
    for sequence, kind, audience, data, actor, round_number in found:
        record = LogRecord(
            decode(kind, data), audience != Audience.ALL, actor, round_number, sequence, sequence in taken
        )
        if isinstance(record.happening, CampaignStarted):
            table.stage = MissionSetting(record.happening.kits)
            continue
        if round_number == number:
            table.log.append(record)
        if isinstance(record.happening, MissionCleared):
            table.units, table.stage, table.steps = dict(record.happening.units), record.happening.stage, []
        elif not (record.undone or isinstance(record.happening, MissionStepUndone)):
            table.steps.append(record)
    for step in table.steps:
        table._apply(step.happening)
    return table


def rounds_with_a_log(events: QuerySet[Event]) -> set[int]:
    """Folding a table is costly and many groups never use the mission page, so callers ask this first."""
    return set(events.filter(kind=MissionStep.kind).values_list("round", flat=True).order_by().distinct())


def steps_taken_back(events: QuerySet[Event]) -> set[int]:
    """Return the sequence numbers of the steps taken back. `Event.undone` marks only undone phases."""
    return _taken_back(
        events.filter(kind__in=KINDS, undone=False).values_list("sequence", "kind", "audience")
    )


def _taken_back(rows: Iterable[tuple[int, str, str]]) -> set[int]:
    in_force: dict[str, list[int]] = defaultdict(list)
    taken = set()
    for sequence, kind, audience in rows:
        if kind == MissionCleared.kind:
            in_force.clear()
        elif kind != MissionStepUndone.kind:
            in_force[audience].append(sequence)
        elif in_force[audience]:
            taken.add(in_force[audience].pop())
    return taken
