"""Where the Watchers were seen at work, for the map."""

from collections.abc import Iterable

from operations.events.log import every
from operations.events.phases import WatchersReported
from operations.state.scene import Scene
from tribes.valley.layers import Sightings

from .rolls import WatcherCard, reported_watchers


def sightings(cards: Iterable[WatcherCard]) -> Sightings:
    """A checkpoint that was given up is left out, since the map shows its fallen tower for good."""
    return {card.habitat: card.sign for card in cards if not card.abandoned_checkpoint}


def last_sightings(scene: Scene) -> Sightings:
    """Sightings come from the newest public report, so the GM's map shows no more than the players'."""
    reported = every(scene.events().filter(round=scene.number - 1), WatchersReported)
    return sightings(map(reported_watchers, reported))
