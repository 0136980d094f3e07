"""Taking back the last phase or round: mark its events, replay the rest, and store what that gives."""

from collections import defaultdict
from itertools import takewhile
from typing import Literal

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tribes.errors import Refused
from tribes.models import Campaign, Seat
from tribes.viewers import Viewer

from ..game import Game
from ..log.replay import Life, Replayed, replay
from ..models import Event, Phase
from ..phases.happenings import MissionDecided, PlansSealed
from ..phases.opening import take_up_ruleset
from ..phases.seeds import draw_seeds
from ..tabletop.happenings import WatchersLocked
from .happenings import Undone
from .services import mending

Reach = Literal["phase", "round"]

_BEFORE = {
    Phase.PLANNING: Phase.INSURGENCY,
    Phase.EXECUTION: Phase.PLANNING,
    Phase.MISSION: Phase.EXECUTION,
    Phase.RECORDS: Phase.EXECUTION,
}
# Far below the number of parameters that SQLite takes in one statement.
_BATCH = 500


def way_back(campaign: Campaign, phase: Phase, reach: Reach) -> tuple[Undone, list[Event]] | None:
    """The undo that would be made now, with the events of both sides that it would take back."""
    number = campaign.round_number - (phase == Phase.INSURGENCY)
    in_force = list(campaign.events.filter(round__gte=number, undone=False))
    if reach == "round":
        back_to = Phase.INSURGENCY
    elif phase == Phase.INSURGENCY:
        back_to = Phase.RECORDS
    elif any(event.kind == MissionDecided.kind for event in in_force):
        back_to = Phase.MISSION
    else:
        back_to = _BEFORE[phase]
    undone = Undone(number, back_to)
    events = undone.takes_back(in_force)
    if not events:
        return None
    seen = any(event.kind in (PlansSealed.kind, WatchersLocked.kind) for event in events)
    return replace(undone, plans_seen=seen), events


def undo(seat: Seat, reach: Reach, step: int, listed: int | None = None, reason: str = "") -> Undone:
    """`step` is the campaign's step when the page was shown, and `listed` how many events it listed."""
    seen = Campaign.objects.get(pk=seat.campaign_id)
    replayed = _replay_settled_rounds(seen)
    with mending(seat) as game:
        if not step == seen.step == game.campaign.step:
            raise Refused(_("Play has moved since that page was shown, so nothing further was undone."))
        way = way_back(game.campaign, game.phase, reach)
        if way is None:
            raise Refused(_("There is nothing to undo yet."))
        undone, events = replace(way[0], reason=reason), way[1]
        audiences = Viewer.seated(seat).audiences
        if listed not in (None, sum(event.audience in audiences for event in events)):
            raise Refused(_("More has happened since that page was shown. Look over the list again."))
        _take_back(game, undone, events, replayed)
        return undone


def _replay_settled_rounds(campaign: Campaign) -> Replayed:
    """The rounds out of this undo's reach. Only an undo changes them, so they need no lock."""
    in_force = campaign.events.filter(undone=False).defer("at", "tags")
    return replay(takewhile(lambda event: event.round < campaign.round_number - 1, list(in_force)))


def _take_back(game: Game, undone: Undone, events: list[Event], replayed: Replayed) -> None:
    campaign = game.campaign
    for start in range(0, len(events), _BATCH):
        campaign.events.filter(pk__in=[e.pk for e in events[start : start + _BATCH]]).update(undone=True)
    for event in game.events().filter(sequence__gt=replayed.sequence, undone=False):
        replayed.feed(event)
    game.stand(replayed.standing)
    _restore_lives(campaign, replayed.lives)

    # Later rounds keep their rows, and with them their drafts.
    campaign.rounds.filter(number__gt=undone.round).update(phase=Phase.INSURGENCY)
    campaign.rounds.filter(number__gte=undone.round).update(deadline=None)
    game.round.deadline = None
    game.seats().update(ready=False)
    campaign.phase_requests.filter(done_at=None).delete()

    game.record(undone)
    take_up_ruleset(game)
    draw_seeds(game)


def _restore_lives(campaign: Campaign, lives: dict[str, Life]) -> None:
    changed: dict[Life, list[str]] = defaultdict(list)
    for key, founded_in, lost_in in campaign.cells.values_list("key", "founded_in", "lost_in"):
        if (life := lives.get(key, Life())) != (founded_in, lost_in):
            changed[life].append(key)
    for life, keys in changed.items():
        campaign.cells.filter(key__in=keys).update(**life._asdict())
