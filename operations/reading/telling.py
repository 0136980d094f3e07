"""A round's result, beat by beat: an opening, its news, each operation and Watcher move, and an ending."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from insurgency.rules import Position, Recruit
from insurgency.rules.records import apply_changes
from operations.events.phases import RecordsKept, recruit_words
from operations.state import policy
from operations.state.scene import Entry, Scene
from tribes.viewers import Audience

from .corrections import corrections_among
from .folding import FEW_OPERATIONS
from .preview import preview
from .report import RoundReport
from .rolls import OperationCard, WatcherCard
from .sightings import sightings


@dataclass(frozen=True)
class Beat:
    habitat: str = ""
    operations: list[OperationCard] = field(default_factory=list)
    watchers: list[WatcherCard] = field(default_factory=list)
    key_event: Entry | None = None
    corrections: list[Entry] = field(default_factory=list)

    @property
    def cards(self) -> list[OperationCard | WatcherCard]:
        return [*self.operations, *self.watchers]


class Telling:
    def __init__(self, report: RoundReport, index: int) -> None:
        scene, kept = report.scene, report.latest(RecordsKept)
        self.report = report
        # A telling is private, for the GM alone, until the report is out.
        self.private = kept is None
        # The GM gets the same telling of a report as everyone, since the whole table may be watching.
        cards = report.secret if report.secret and (scene.campaign.revealed or not kept) else report
        beats = [Beat(), *(_news(report) if kept else []), *_beats(cards.operations, cards.watchers), Beat()]
        self.last = len(beats) - 1
        self.index = min(index, self.last)
        self.is_over = self.index == self.last
        self.beat, told = beats[self.index], beats[: self.index + 1]

        self.preview = coming = None if kept else preview(scene, report)
        # The opening beat shows no change yet, and naming the round's cells takes a query.
        changes = coming.changes if coming else report.changes if index else None
        before, recruits = kept.before if kept else scene.position, changes.founded if changes else ()
        # The map shows this position once the beat is told.
        self.position = changes.after if changes and self.is_over else _after(before, told, recruits)
        # The cells set out from this position.
        self.start = report.sealed.position if report.sealed else before
        self.recruits = [recruit_words(each, report.names) for each in _recruited([self.beat], recruits)]
        # The sightings show where the Watchers have been seen up to this beat.
        self.sightings = sightings(card for beat in told for card in beat.watchers)

        self.headlines = (coming or report).headlines if self.is_over else []
        # The newest report ends with the key events and corrections that have followed it.
        is_newest = report.number == scene.number - 1
        self.since = _news(RoundReport(scene, scene.number)) if self.is_over and is_newest else []


def telling_of(scene: Scene, number: int, index: int) -> Telling | None:
    """Return None if the viewer may know nothing of that round's result."""
    report = RoundReport(scene, number)
    return Telling(report, index) if report.latest(RecordsKept) or report.secret else None


def first_missed(scene: Scene) -> int | None:
    """Return the earliest round whose result the viewer has neither watched nor skipped."""
    return scene.viewer.own_seat.watched_round + 1 if scene.viewer.has_missed_a_report else None


def place_in_the_telling(scene: Scene) -> tuple[int | None, int]:
    """Return the round and beat that the play screen opens with. A teller goes on where they stopped."""
    if policy.TELL_REPORT(scene.viewer) and scene.campaign.told_beat:
        return scene.number - 1, scene.campaign.told_beat
    return first_missed(scene), 0


def _news(report: RoundReport) -> list[Beat]:
    """Each public key event gets a beat, and all public corrections share one."""
    public = [entry for entry in report.log if entry.audience == Audience.ALL and not entry.undone]
    beats = [Beat(key_event=entry) for entry in public if entry.happening.kind == "key-event-fired"]
    corrections = corrections_among(public)
    return [*beats, Beat(corrections=corrections)] if corrections else beats


def _beats(operations: list[OperationCard], watchers: list[WatcherCard]) -> list[Beat]:
    """Beats go by habitat, with the players' mission last. A long round has one beat for each habitat."""

    def place(card: OperationCard) -> tuple[bool, str]:
        return card.outcome.order.is_mission, card.outcome.order.habitat

    in_turn = sorted(operations, key=place)
    if len(operations) > FEW_OPERATIONS:
        beats = [Beat(habitat, list(cards)) for (_, habitat), cards in groupby(in_turn, place)]
    else:
        beats = [Beat(card.outcome.order.habitat, [card]) for card in in_turn]
    return beats + [Beat(card.habitat, watchers=[card]) for card in watchers]


def _recruited(beats: list[Beat], recruits: Sequence[Recruit]) -> list[Recruit]:
    orders = {card.outcome.order.id for beat in beats for card in beat.operations}
    return [recruit for recruit in recruits if recruit.order in orders]


def _after(start: Position, told: list[Beat], recruits: Sequence[Recruit]) -> Position:
    rolled = [
        (beat.habitat, card.outcome if isinstance(card, OperationCard) else card)
        for beat in told
        for card in beat.cards
    ]
    position = apply_changes(
        start,
        [(habitat, effect.value, effect.change) for habitat, each in rolled for effect in each.effects],
        {cell for _, each in rolled for roll in each.dangers for cell in roll.lost},
    )
    founded = {recruit.cell: recruit.tribe for recruit in _recruited(told, recruits) if recruit.cell}
    return replace(position, cells=position.cells | founded)
