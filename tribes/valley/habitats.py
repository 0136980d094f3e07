"""The habitats and their borders. A fence doubles as a gauge: Insurgency colours it in, clockwise."""

import math
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from insurgency.rules import Habitat
from insurgency.rules.ruleset import MAX_INSURGENCY
from tribes.names import local

from .geometry import Layout, on_fence, smooth, wobble, xy
from .scenery import REVOLT, draw_machines, draw_mood
from .symbols import head_of, placed

LABEL_LETTERS = 13


class HabitatFigures(NamedTuple):
    """All that the map says of one tribe."""

    insurgency: int
    band: str
    heat: float
    cells: int
    gone: bool
    scouted: bool
    abandoned: bool
    # The sighting is the sign of what the Watchers were last seen to do here, or blank.
    sighting: str


def draw_borders(layout: Layout) -> SafeString:
    pairs = {
        (min(habitat.key, other), max(habitat.key, other))
        for habitat in layout.habitats
        for other in habitat.neighbours
        if other in layout.places
    }
    ends = [(layout.places[a], layout.places[b]) for a, b in sorted(pairs)]
    roads = "".join(f"M{xy(a)}Q{xy((a + b) / 2 + (b - a) * 0.06j)} {xy(b)}" for a, b in ends)
    return format_html('<path class="road" d="{0}"/><path class="border" d="{0}"/>', roads)


def draw_sign(name: str, place: complex, radius: int = 9) -> SafeString:
    return format_html(
        '<g class="sign {}" transform="translate({})"><circle r="{}"/>{}</g>',
        name,
        xy(place),
        radius,
        placed(name, 0j, 1.35 * radius),
    )


def draw_habitat(habitat: Habitat, place: complex, figures: HabitatFigures) -> SafeString:
    name, band = local(habitat.name), gettext("Gone") if figures.gone else local(figures.band)
    return _drawn(habitat, place, figures, name, band, describe(name, figures))


@lru_cache(maxsize=2048)
def _drawn(
    habitat: Habitat, place: complex, figures: HabitatFigures, name: str, band: str, title: str
) -> SafeString:
    figure = "–" if figures.gone else str(figures.insurgency)
    heat = 0 if figures.gone else figures.heat
    stage, tint = round(heat * REVOLT), round(0.3 * heat, 2)
    posts = _posts(habitat.key)
    return format_html(
        '<g class="habitat{gone}" role="img" data-habitat="{key}" '
        'transform="translate({place})"><title>{title}</title><path class="ground" d="{fence}"/>'
        '<path class="heat" d="{fence}" opacity="{tint}"/><path class="posts" d="{fence}"/>'
        '<path class="gauge" d="{fence}" stroke="{colour}" stroke-dasharray="{gauge} 999"/>'
        "{mood}{machines}{name}{head}"
        '<text class="insurgency" x="15" y="9">{figure}</text>{band}{signs}</g>',
        gone=" gone" if figures.gone else "",
        key=habitat.key,
        place=xy(place),
        title=title,
        fence=smooth(posts, closed=True),
        tint=tint,
        colour=habitat.colour,
        # The gauge is a real length, since resvg ignores pathLength.
        gauge=0 if figures.gone else math.ceil(_length(posts) * figures.insurgency / MAX_INSURGENCY),
        mood=draw_mood(stage, tint),
        machines=draw_machines(figures.abandoned, figures.sighting),
        name=_label("name", name, y=-15, letters=8, width=58),
        head=head_of(habitat, -18 if len(figure) > 2 else -14, 26),
        figure=figure,
        band=_label("band", band, 24, 10, 52),
        signs=_signs(figures),
    )


def _posts(key: str) -> list[complex]:
    wave = wobble(key)
    angles = [(step - 0.5) * math.tau / 12 - math.pi / 2 for step in range(12)]
    return [on_fence(angle, 1 + 4 * wave(angle)) for angle in angles]


def _length(posts: list[complex]) -> float:
    """Returns the length, to within a percent, of the curve that `smooth` draws around these posts."""
    corners = zip(posts, posts[1:] + posts[:1], posts[2:] + posts[:2], strict=True)
    return sum(abs(c - a) / 3 + (abs(b - a) + abs(c - b)) / 6 for a, b, c in corners)


def _label(kind: str, text: str, y: int, letters: int, width: int) -> SafeString:
    """Draws a label. SVG text cannot wrap, so a text over `letters` long is squeezed to `width`, and cut."""
    if len(text) > LABEL_LETTERS:
        # The end is kept, as it is often what tells two long names apart.
        text = f"{text[: LABEL_LETTERS - 5].rstrip()}…{text[-3:].lstrip()}"
    fit = (
        format_html(' textLength="{}" lengthAdjust="spacingAndGlyphs"', width) if len(text) > letters else ""
    )
    return format_html('<text class="{}" y="{}"{}>{}</text>', kind, y, fit, text)


def _signs(figures: HabitatFigures) -> SafeString:
    signs = SafeString()
    if figures.scouted:
        signs += draw_sign("binoculars", on_fence(math.pi, -1))
    if figures.cells:
        count = str(figures.cells)
        signs += format_html(
            '<g class="sign cell" transform="translate({} 38)">'
            '<rect x="-9" y="-8.5" width="{}" height="17" rx="3"/>{}'
            '<text x="7.5" y="4.5">{}</text></g>',
            -1 - 3.5 * len(count),
            20 + 7 * len(count),
            placed("flag", 0j, 12),
            count,
        )
    return signs


def describe(name: str, figures: HabitatFigures) -> str:
    if figures.gone:
        sentences = [gettext("%(tribe)s: the tribe is gone.") % {"tribe": name}]
    else:
        values = {"tribe": name, "insurgency": figures.insurgency, "band": local(figures.band)}
        sentences = [gettext("%(tribe)s: Insurgency %(insurgency)d, %(band)s.") % values]
    if figures.cells:
        sentences.append(
            ngettext("%(count)d cell.", "%(count)d cells.", figures.cells) % {"count": figures.cells}
        )
    if figures.scouted:
        sentences.append(gettext("The habitat is scouted."))
    if figures.abandoned:
        sentences.append(gettext("The checkpoint is abandoned."))
    if figures.sighting:
        sentences.append(gettext("The Watchers were at work here."))
    return " ".join(sentences)
