"""What has changed in the plan and the valley since a player last looked, and who did it."""

from collections.abc import Iterator
from datetime import datetime

from django.utils.translation import gettext as _

from operations.events.campaigns import CellRenamed, SeatChanged
from operations.events.corrections import Correction, Undone
from operations.events.happening import KINDS
from operations.events.leaders import CellsLed, LeadersDropped
from operations.events.phases import RecordsKept, RulesChanged, WatchersBroken
from operations.features.secrets.keyevents.happenings import KeyEventFired
from operations.reading.report import RoundReport
from operations.reading.team import Team, told_alike
from operations.state.scene import Scene
from tribes.viewers import Audience

# The news is limited, since after a long absence the chronicle tells the rest.
MOST_ROUNDS, MOST_EVENTS = 3, 12
# The sentences of these kinds of event leave out who acted.
_UNSIGNED = (Correction, Undone, CellRenamed, LeadersDropped)
_TOLD = (*_UNSIGNED, CellsLed, SeatChanged, RulesChanged, KeyEventFired, WatchersBroken)


def news_since(scene: Scene, since: datetime) -> list[str]:
    """News of the plan comes first. What the viewer did themselves is left out."""
    return [*_of_the_plan(scene, since), *_of_the_rounds(scene, since), *_of_the_table(scene, since)]


def _of_the_plan(scene: Scene, since: datetime) -> Iterator[str]:
    # A replaced order of the viewer's own is shown beside its buttons instead.
    apart, own = {cell for each in Team(scene).replaced for cell in each.cells}, scene.viewer.own_seat.number
    moves = scene.moves if scene.in_planning else []
    unseen = (move for move in moves if move.at > since and move.by != own and move.cell not in apart)
    return (each.words for each in told_alike(scene, unseen))


def _of_the_rounds(scene: Scene, since: datetime) -> Iterator[str]:
    closed = scene.events().filter(kind=RecordsKept.kind, undone=False, at__gt=since).reverse()
    for number in closed.values_list("round", flat=True)[:MOST_ROUNDS]:
        headlines = " ".join(headline.words for headline in RoundReport(scene, number).headlines)
        yield _("Round %(number)s: %(headlines)s") % {"number": number, "headlines": headlines}


def _of_the_table(scene: Scene, since: datetime) -> Iterator[str]:
    kinds = [kind for kind, happening in KINDS.items() if issubclass(happening, _TOLD)]
    events = scene.events().filter(kind__in=kinds, audience=Audience.ALL, undone=False, at__gt=since)
    for event in events.exclude(actor=scene.viewer.own_seat.name).reverse()[:MOST_EVENTS]:
        entry = scene.entry(event)
        signed = entry.actor and isinstance(entry.happening, _UNSIGNED)
        yield f"{entry.words} ({entry.actor})" if signed else entry.words
