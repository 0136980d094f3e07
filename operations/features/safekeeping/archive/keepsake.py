"""A player's or spectator's download. It is built from their scene, and is for reading only."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from operations.features.story.chronicle.reading.stories import without_old_stories
from operations.models import Operation
from operations.state import policy
from operations.state.scene import Entry, Scene

from . import document as d
from .document import Sight
from .exporting import drafts_by_round, dump_sections, now, records


def sight_of(scene: Scene) -> Sight:
    return Sight.PLAYERS if policy.READ_PLAYERS_SECRETS(scene.viewer) else Sight.SPECTATORS


def keepsake(scene: Scene) -> dict[str, object]:
    """Returns the campaign as far as the reader may know it."""
    campaign, watchers, sight = scene.campaign, scene.watchers, sight_of(scene)
    plan = None
    if sight == Sight.PLAYERS:
        drafts = Operation.objects.filter(pk__in=[draft.pk for draft in scene.drafts])
        plan = drafts_by_round(d.OperationRecord, drafts)[scene.number]
    return {
        "format": d.FORMAT,
        "copy": sight,
        "note": _("This copy is for reading. It holds only what you may see, and cannot be imported."),
        "exported_at": now(),
        "source": campaign.get_absolute_url(),
        "campaign": {
            "name": campaign.name,
            "round": scene.number,
            "phase": scene.phase,
            "deadline": scene.deadline,
            "ended": campaign.ended,
            "position": scene.position,
            "cell_names": {cell.key: scene.names.cell(cell.key) for cell in scene.cells},
            "seats": records(d.SeatRecord, campaign.seats.filter(left_at=None)),
            "rules": list(_rules(scene)),
            "log": [_worded(scene.entry(event)) for event in without_old_stories(scene.events())],
            "sections": dump_sections(campaign, sight),
            "resistance_plan": plan,
            "watchers": {"capacity": watchers.capacity, "rules": watchers.rules} if watchers else None,
        },
    }


def _worded(entry: Entry) -> dict[str, object]:
    return {
        "round": entry.round,
        "words": entry.words,
        "kind": entry.happening.kind,
        "audience": entry.audience,
        "actor": entry.actor,
        "at": entry.at,
        "undone": entry.undone,
        "data": entry.happening,
    }


def _rules(scene: Scene) -> Iterator[dict[str, object]]:
    """Rules are listed by round, since edition numbers would count the GM's secret changes."""
    last = None
    for number in scene.campaign.rounds.filter(number__lte=scene.number).values_list("number", flat=True):
        rules = scene.names_in(number).rules
        if rules != last:
            yield {"from_round": number, "rules": rules}
        last = rules
