"""The game's things as every page draws them. See docs/look.md."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from insurgency.rules import Habitat, Position, Rules
from tribes.figures import percent, signed
from tribes.names import local
from tribes.valley.layers import compose
from tribes.valley.markers import SHAPES

register = template.Library()
register.filter(percent)
register.filter(signed)

PIPS = {face: f'<i class="d{face}"></i>' for face in range(1, 7)}


@register.simple_tag
def dice(faces: Iterable[int] | None, kind: str = "plain") -> SafeString:
    rolled = list(faces or ())
    if not rolled:
        return format_html('<span class="dice none">{}</span>', gettext("no dice"))
    label = ngettext("%(count)d die: %(faces)s.", "%(count)d dice: %(faces)s.", len(rolled))
    label %= {"count": len(rolled), "faces": ", ".join(map(str, rolled))}
    if kind == "success" and (sixes := rolled.count(6)):
        label += " " + ngettext("%(count)d six.", "%(count)d sixes.", sixes) % {"count": sixes}
    if kind == "danger" and (ones := rolled.count(1)):
        label += " " + ngettext("%(count)d fatal one.", "%(count)d fatal ones.", ones) % {"count": ones}
    pips = {} if kind == "numbered" else PIPS
    drawn = "".join(pips.get(face) or format_html('<i class="dn">{}</i>', face) for face in rolled)
    return format_html(
        '<span class="dice {}" role="img" aria-label="{}">{}</span>', kind, label, SafeString(drawn)
    )


@register.simple_tag
def marker(habitat: Habitat) -> SafeString:
    return format_html(
        '<svg class="marker" viewBox="-9 -9 18 18" aria-hidden="true"><path fill="{}" d="{}"/></svg>',
        habitat.colour,
        SHAPES[habitat.shape],
    )


@register.simple_tag
def tribe(habitat: Habitat) -> SafeString:
    return format_html('<span class="tribe">{}<span>{}</span></span>', marker(habitat), local(habitat.name))


@register.inclusion_tag("parts/valley.html")
def valley_map(rules: Rules, position: Position, picture: str | None = None) -> dict[str, Any]:
    return compose(rules, position, picture)
