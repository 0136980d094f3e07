"""The whole map: gathers the layers and the key for templates/parts/valley.html."""

from collections.abc import Iterable
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from insurgency.rules import Position, Rules, cell_counts
from tribes.names import local

from .arrows import Arrow, draw_arrows
from .geometry import SHEET, lay_out
from .habitats import Figures, draw_borders, draw_habitat, draw_sign
from .terrain import draw_terrain

# The least that a unit of the sheet may shrink to, in pixels, before the map scrolls instead.
LEGIBLE_SCALE = 0.72
KEY_SIGNS = {name: draw_sign(name, 0j, 10) for name in ("cell", "camp", "scouted", "abandoned")}


def compose(rules: Rules, position: Position, arrows: Iterable[Arrow], picture: str | None) -> dict[str, Any]:
    layout = lay_out(tuple(rules.valley.values()))
    all_figures = _figures(rules, position)
    language = get_language()
    drawn = [arrow for arrow in arrows if arrow.target in layout.places]
    habitats = (draw_habitat(rules.valley[k], layout.places[k], s, language) for k, s in all_figures.items())
    return {
        # As text, which no locale groups into thousands.
        "size": str(layout.size),
        "least_width": str(round(layout.size * LEGIBLE_SCALE)) if layout.size > SHEET else "",
        "picture": picture,
        "terrain": "" if picture else draw_terrain(layout),
        "borders": draw_borders(layout),
        "habitats": SafeString("".join(habitats)),
        "camp": draw_sign("camp", layout.camp, 13),
        "arrows": draw_arrows(layout, drawn),
        "moves": [(arrow, _route_in_words(rules, arrow)) for arrow in drawn],
        "signs": KEY_SIGNS,
        "any_scouted": any(figures.scouted for figures in all_figures.values()),
        "any_abandoned": any(figures.abandoned for figures in all_figures.values()),
    }


def _figures(rules: Rules, position: Position) -> dict[str, Figures]:
    cells = cell_counts(rules, position)
    all_figures = {}
    for key in rules.valley:
        # A tribe that the rules have just gained stands at its opening values.
        tribe = position.tribes.get(key) or rules.valley[key]
        band = rules.band(tribe.insurgency)
        all_figures[key] = Figures(
            insurgency=tribe.insurgency,
            band=band.name,
            heat=rules.bands.index(band) / max(len(rules.bands) - 1, 1),
            cells=cells[key],
            gone=tribe.population == 0,
            scouted=key in position.scouted,
            abandoned=key in position.abandoned,
        )
    return all_figures


def _route_in_words(rules: Rules, arrow: Arrow) -> str:
    target = local(rules.valley[arrow.target].name)
    if arrow.source == arrow.target:
        return target
    if arrow.source is None:
        source = gettext("The Watchers") if arrow.side == "watchers" else gettext("The players' cell")
    else:
        source = next((local(h.name) for h in rules.habitats if h.key == arrow.source), arrow.source)
    return f"{source} → {target}"
