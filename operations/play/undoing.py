"""An undo marks the events of the last phase or round, replays the rest, and stores the result."""

from collections import defaultdict
from itertools import takewhile

from django.utils.translation import gettext as _
from msgspec.structs import replace

from operations.events.corrections import Undone
from operations.models import Event, Phase
from operations.state import policy
from operations.state.game import Game, acting
from operations.state.replay import Lifespan, Replayed, replay
from operations.state.scene import Scene
from operations.state.way_back import Reach, way_back
from tribes.errors import Refused
from tribes.models import Campaign, Seat
from tribes.viewers import Viewer

from .opening import take_up_ruleset
from .seeds import draw_seeds


def undo(seat: Seat, reach: Reach, step: int, listed: int | None = None, reason: str = "") -> Undone:
    """`step` is the campaign's step when the page was shown, and `listed` how many events it listed."""
    seen = Campaign.objects.get(pk=seat.campaign_id)
    replayed = _replay_settled_rounds(seen)
    with acting(seat, policy.UNDO) as game:
        if not step == seen.step == game.campaign.step:
            raise Refused(
                "moved-on", _("Play has moved since that page was shown, so nothing further was undone.")
            )
        way = way_back(game.campaign, game.phase, reach)
        if way is None:
            raise Refused("nothing-to-undo", _("There is nothing to undo yet."))
        undone, events = replace(way[0], reason=reason), way[1]
        if listed not in (None, len(Scene(Viewer.seated(seat)).readable(events))):
            raise Refused(
                "stale", _("More has happened since that page was shown. Look over the list again.")
            )
        _take_back(game, undone, events, replayed)
        return undone


def _replay_settled_rounds(campaign: Campaign) -> Replayed:
    """Replay the rounds that this undo cannot reach. Only an undo changes them, so they need no lock."""
    in_force = campaign.events.filter(undone=False).defer("at", "tags")
    return replay(takewhile(lambda event: event.round < campaign.round_number - 1, list(in_force)))


def _take_back(game: Game, undone: Undone, events: list[Event], replayed: Replayed) -> None:
    campaign = game.campaign
    # Filtering by kind finds exactly these events, since an undo takes back either all later events of a kind
    # or none of them.
    kinds = {event.kind for event in events}
    campaign.events.filter(sequence__gte=events[0].sequence, kind__in=kinds).update(undone=True)
    for event in game.events().filter(sequence__gt=replayed.sequence, undone=False):
        replayed.feed(event)
    game.store(replayed.state)
    _restore_lives(campaign, replayed.lives)

    # Later rounds keep their rows, and with them their drafts.
    campaign.rounds.filter(number__gt=undone.round).update(phase=Phase.INSURGENCY, deadline=None)
    game.round.deadline = None
    game.seat_rows().update(ready=False)
    campaign.phase_requests.filter(done_at=None).delete()

    game.record(undone)
    take_up_ruleset(game)
    draw_seeds(game)


def _restore_lives(campaign: Campaign, lives: dict[str, Lifespan]) -> None:
    changed: dict[Lifespan, list[str]] = defaultdict(list)
    for key, founded_in, lost_in in campaign.cells.values_list("key", "founded_in", "lost_in"):
        if (life := lives.get(key, Lifespan())) != (founded_in, lost_in):
            changed[life].append(key)
    for life, keys in changed.items():
        campaign.cells.filter(key__in=keys).update(**life._asdict())
