"""The game's things as every page draws them. See docs/look.md."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from insurgency.rules import Habitat, Position, Rules
from tribes.figures import percent, signed, written
from tribes.names import Names, local
from tribes.valley.layers import Sightings, compose
from tribes.valley.symbols import head_of, ink_of, inline, placed

register = template.Library()
register.filter(percent)
register.filter(signed)
register.filter(written)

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
def symbol(name: str, look: str = "") -> SafeString:
    return inline(name, f"symbol {look}".strip())


@register.simple_tag
def place(name: str, x: float, y: float, size: float, look: str = "") -> SafeString:
    return placed(name, complex(x, y), size, look)


@register.simple_tag
def head(habitat: Habitat, x: float, y: float, size: float) -> SafeString:
    return head_of(habitat, complex(x, y), size)


@register.simple_tag
def marker(habitat: Habitat) -> SafeString:
    return inline(habitat.shape, "marker", ink_of(habitat.colour))


@register.simple_tag
def tribe(habitat: Habitat) -> SafeString:
    return format_html('<span class="tribe">{}<span>{}</span></span>', marker(habitat), local(habitat.name))


@register.filter
def sign(key: str, names: Names) -> str:
    return names.sign(key)


@register.simple_tag
def operation(key: str, names: Names) -> SafeString:
    return format_html("{}{}", inline(names.sign(key), "symbol leading"), names.operation(key))


@register.inclusion_tag("parts/valley.html")
def valley_map(
    rules: Rules,
    position: Position,
    picture: str | None = None,
    sightings: Sightings | None = None,
    own_cell: str = "",
) -> dict[str, Any]:
    return compose(rules, position, picture, sightings) | {"own_cell": own_cell}
