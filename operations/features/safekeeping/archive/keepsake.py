"""A player's or spectator's download. It is built from their scene, and is for reading only."""

from collections.abc import Iterator
from datetime import datetime

from django.utils.translation import gettext as _
from msgspec import Raw

from insurgency.rules import Position, Rules, WatcherRules
from insurgency.rules.ruleset import Frozen
from operations.events.happening import Happening
from operations.features.story.chronicle.reading.stories import without_old_stories
from operations.models import Operation, Phase
from operations.state import policy
from operations.state.scene import Scene
from tribes.viewers import Audience

from . import document as d
from .exporting import drafts_by_round, dump_sections, now, records
from .sections import Sight


class RulesInForce(Frozen, frozen=True):
    """Rules are listed by round, since edition numbers would count the GM's secret changes."""

    from_round: int
    rules: Rules


class WordedEvent(Frozen, frozen=True):
    round: int
    words: str
    kind: str
    audience: Audience
    actor: str
    at: datetime
    undone: bool
    data: Happening


class RevealedWatchers(Frozen, frozen=True):
    capacity: int
    rules: WatcherRules


class Known(Frozen, frozen=True, omit_defaults=True):
    """This is the campaign as far as the reader may know it."""

    name: str
    round: int
    phase: Phase
    deadline: datetime | None
    ended: bool
    position: Position
    cell_names: dict[str, str]
    seats: list[d.SeatRecord]
    rules: list[RulesInForce]
    log: list[WordedEvent]
    sections: dict[str, Raw]
    resistance_plan: list[d.OperationRecord] | None = None
    watchers: RevealedWatchers | None = None


class Keepsake(Frozen, frozen=True):
    format: int
    copy: Sight
    note: str
    exported_at: str
    source: str
    campaign: Known


def keepsake(scene: Scene) -> Keepsake:
    campaign, is_player = scene.campaign, policy.READ_PLAYERS_SECRETS(scene.viewer)
    sight = Sight.PLAYERS if is_player else Sight.SPECTATORS
    plan = None
    if is_player:
        drafts = Operation.objects.filter(pk__in=[draft.pk for draft in scene.drafts])
        plan = drafts_by_round(d.OperationRecord, drafts)[scene.number]
    known = Known(
        name=campaign.name,
        round=scene.number,
        phase=scene.phase,
        deadline=scene.deadline,
        ended=campaign.ended,
        position=scene.position,
        cell_names={cell.key: scene.names.cell(cell.key) for cell in scene.cells},
        seats=records(d.SeatRecord, campaign.seats.filter(left_at=None)),
        rules=list(_rules(scene)),
        log=[
            WordedEvent(e.round, e.words, e.happening.kind, e.audience, e.actor, e.at, e.undone, e.happening)
            for e in map(scene.entry, without_old_stories(scene.events()))
        ],
        sections=dump_sections(campaign, sight),
        resistance_plan=plan,
        watchers=RevealedWatchers(scene.watchers.capacity, scene.watchers.rules) if scene.watchers else None,
    )
    note = _("This copy is for reading. It holds only what you may see, and cannot be imported.")
    return Keepsake(d.FORMAT, sight, note, now(), campaign.get_absolute_url(), known)


def _rules(scene: Scene) -> Iterator[RulesInForce]:
    last = None
    for number in scene.campaign.rounds.filter(number__lte=scene.number).values_list("number", flat=True):
        rules = scene.names_in(number).rules
        if rules != last:
            yield RulesInForce(number, rules)
        last = rules
