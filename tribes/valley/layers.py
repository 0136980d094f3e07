"""The whole map: gathers the layers and the key for templates/parts/valley.html."""

from collections.abc import Mapping
from typing import Any

from django.utils.safestring import SafeString

from insurgency.rules import Position, Rules, cell_counts
from tribes.names import local

from .geometry import SHEET, Layout, lay_out
from .habitats import HabitatFigures, describe, draw_borders, draw_habitat, draw_sign
from .terrain import draw_terrain

# Below this many pixels for a unit of the sheet, the map scrolls instead of shrinking.
LEGIBLE_SCALE = 0.66
# Sightings map each habitat to the sign of what the Watchers were last seen to do there.
Sightings = Mapping[str, str]


def compose(
    rules: Rules, position: Position, picture: str | None, sightings: Sightings | None = None
) -> dict[str, Any]:
    layout = lay_out(tuple(rules.valley.values()))
    all_figures = _figures(rules, position, sightings or {})
    habitats = (draw_habitat(rules.valley[k], layout.places[k], s) for k, s in all_figures.items())
    return {
        # The size is passed as text, so that no locale groups its digits into thousands.
        "size": str(layout.size),
        "least_width": str(round(layout.size * LEGIBLE_SCALE)) if layout.size > SHEET else "",
        "picture": picture,
        "terrain": "" if picture else draw_terrain(layout),
        "borders": draw_borders(layout),
        "habitats": SafeString("".join(habitats)),
        "camp": draw_sign("camp", layout.camp, 13),
        "places": {key: _percent(place, layout) for key, place in layout.places.items()},
        "camp_place": _percent(layout.camp, layout),
        "titles": {key: describe(local(rules.valley[key].name), each) for key, each in all_figures.items()},
        "signs": _signs(),
        "sightings": sightings or {},
        "any_scouted": any(figures.scouted for figures in all_figures.values()),
        "any_abandoned": any(figures.abandoned for figures in all_figures.values()),
    }


def legend(rules: Rules, position: Position) -> dict[str, SafeString]:
    """The map's signs, and its most rebellious habitat as a sample."""
    key, figures = max(_figures(rules, position, {}).items(), key=lambda each: each[1].insurgency)
    return _signs() | {"habitat": draw_habitat(rules.valley[key], 0j, figures)}


def _signs() -> dict[str, SafeString]:
    return {name: draw_sign(name, 0j, 10) for name in ("flag", "camp", "binoculars")}


def _percent(place: complex, layout: Layout) -> tuple[str, str]:
    return f"{100 * place.real / layout.size:.2f}", f"{100 * place.imag / layout.size:.2f}"


def _figures(rules: Rules, position: Position, sightings: Sightings) -> dict[str, HabitatFigures]:
    cells = cell_counts(rules, position)
    all_figures = {}
    for key in rules.valley:
        # A tribe that the rules have just gained stands at its opening values.
        tribe = position.tribes.get(key) or rules.valley[key]
        band = rules.band(tribe.insurgency)
        all_figures[key] = HabitatFigures(
            insurgency=tribe.insurgency,
            band=band.name,
            heat=rules.bands.index(band) / max(len(rules.bands) - 1, 1),
            cells=cells[key],
            gone=tribe.population == 0,
            scouted=key in position.scouted,
            abandoned=key in position.abandoned,
            sighting=sightings.get(key, ""),
        )
    return all_figures
