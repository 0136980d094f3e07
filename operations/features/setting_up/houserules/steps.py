"""The bands and the squads, as tables of ranges."""

from collections.abc import Sequence
from itertools import groupby

from insurgency.rules import DEFAULT_RULESET, Band, Squads, WatcherRules

MAX_BANDS = 10
MAX_SQUAD_ROWS = 101


def with_default_bands(bands: Sequence[Band]) -> list[tuple[Band, Band | None]]:
    """Pair each band with its default. Bands have no keys, so they match by name, place or start."""
    defaults = DEFAULT_RULESET.rules.bands
    by_name, by_start = {d.name: d for d in defaults}, {d.lowest: d for d in defaults}
    by_place = dict(enumerate(defaults)) if len(bands) == len(defaults) else {}
    return [
        (band, by_name.get(band.name) or by_place.get(place) or by_start.get(band.lowest))
        for place, band in enumerate(bands)
    ]


def squad_steps(watchers: WatcherRules) -> list[tuple[int, int, Squads]]:
    """List each range of Capacity, from full down, as its lowest value, its highest, and its squads."""
    runs = groupby(range(watchers.full_capacity, -1, -1), watchers.squads)
    return [(span[-1], span[0], squads) for squads, run in runs if (span := list(run))]
