"""A campaign as an archive that can be imported: whole, or the GM's copy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from django.db.models import F, QuerySet, Value
from django.utils import timezone
from msgspec import Raw
from msgspec.structs import replace

from operations.events.happening import read
from operations.events.log import every
from operations.events.phases import SeedsKept, SeedsRevealed
from operations.features.story.chronicle.reading.stories import without_old_stories
from operations.models import Event, Operation, Phase, WatcherOperation
from operations.state.database import snapshot
from tribes.models import Campaign, Role
from tribes.viewers import Audience

from . import document as d
from .document import Sight
from .sections import SECTIONS

R = TypeVar("R", bound=msgspec.Struct)
D = TypeVar("D", bound=d.DraftRecord)


def records(kind: type[R], rows: QuerySet[Any]) -> list[R]:
    return [kind(*values) for values in rows.values_list(*kind.__struct_fields__)]


def drafts_by_round(kind: type[D], rows: QuerySet[Any]) -> dict[int, list[D]]:
    derived: dict[str, Any] = {"changed_by": F("changed_by__number"), "pinned": Value(False)}
    columns = [derived.get(name, name) for name in kind.__struct_fields__]
    drafts = defaultdict(list)
    for number, *values in rows.values_list("round__number", *columns):
        drafts[number].append(kind(*values))
    return drafts


def dump_sections(campaign: Campaign, sight: Sight) -> dict[str, Raw]:
    dumped = {name: section.dump(campaign, sight) for name, section in SECTIONS.items()}
    return {name: Raw(msgspec.json.encode(data)) for name, data in dumped.items() if data is not None}


def now() -> str:
    return timezone.now().isoformat(timespec="seconds")


@snapshot()
def export(campaign_id: int, sight: Sight = Sight.WHOLE) -> d.Archive:
    campaign = Campaign.objects.get(pk=campaign_id)
    whole = sight == Sight.WHOLE
    seats = records(d.SeatRecord, campaign.seats.all())
    waiting = campaign.phase_requests.filter(step=campaign.step, done_at=None)
    if not whole:
        # The GM's copy lacks the players' plan, so their readiness or a pending seal would seal an empty one.
        seats = [replace(seat, ready=False) if seat.role == Role.PLAYER else seat for seat in seats]
        waiting = waiting.exclude(phase=Phase.PLANNING)
    record = d.CampaignRecord(
        name=campaign.name,
        created_at=campaign.created_at,
        options={name: getattr(campaign, name) for name in Campaign.OPTIONS},
        round=campaign.round_number,
        ended=campaign.ended,
        revealed=campaign.revealed,
        capacity=campaign.watcher_force.capacity,
        scouted=campaign.scouted,
        disinformation=campaign.disinformation,
        # Python sorts the tribes, since each database orders text differently.
        tribes=sorted(records(d.TribeRecord, campaign.tribes.all()), key=lambda tribe: tribe.key),
        cells=records(d.CellRecord, campaign.cells.all()),
        seats=seats,
        editions=[d.EditionRecord(edition.number, edition.ruleset) for edition in campaign.editions.all()],
        rounds=list(_rounds(campaign, whole)),
        pending=next(iter(records(d.RequestRecord, waiting)), None),
        log=[_event(event) for event in (campaign.events.iterator() if whole else _gm_events(campaign))],
        sections=dump_sections(campaign, sight),
    )
    return d.Archive(
        format=d.FORMAT, copy=sight, exported_at=now(), source=campaign.get_absolute_url(), campaign=record
    )


def _rounds(campaign: Campaign, whole: bool) -> Iterator[d.RoundRecord]:
    # The players' drafts stay private even after the seal: their numbers count every change of mind.
    operations = Operation.objects.filter(round__campaign=campaign) if whole else Operation.objects.none()
    resistance = drafts_by_round(d.OperationRecord, operations)
    watchers = drafts_by_round(
        d.WatcherOperationRecord, WatcherOperation.objects.filter(round__campaign=campaign)
    )
    for row in campaign.rounds.annotate(edition_number=F("edition__number")):
        yield d.RoundRecord(
            row.number,
            row.edition_number,
            Phase(row.phase),
            row.deadline,
            d.ResistancePlan(row.plan_revision, resistance[row.number]) if whole else None,
            d.WatcherPlan(row.watcher_plan_revision, watchers[row.number]),
        )


def _gm_events(campaign: Campaign) -> Iterable[Event]:
    """Yield the events that the GM may read, and the seeds that can roll no further die."""
    spent = {seed for revealed in every(campaign.events.all(), SeedsRevealed) for seed in revealed.seeds}
    for event in without_old_stories(campaign.events.all()):
        if event.audience in (Audience.ALL, Audience.GM):
            yield event
        elif event.kind == SeedsKept.kind:
            kept = read(event)
            if isinstance(kept, SeedsKept) and (kept.public in spent or campaign.revealed):
                yield event


def _event(event: Event) -> d.EventRecord:
    # The data is encoded again, so that an old event gets the default fields that an import would add.
    data = Raw(msgspec.json.encode(read(event)))
    return d.EventRecord(
        event.round, event.kind, Audience(event.audience), event.actor, event.at, event.undone, data
    )
