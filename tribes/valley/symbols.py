"""Draws the symbols of static/img/symbols.svg, which a browser fetches once for every page."""

from functools import lru_cache

from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

from insurgency.rules import Habitat

from .geometry import xy

FILE = "img/symbols.svg"
# Every symbol is drawn on a square grid of this size, around 0,0.
GRID = 200
# Between these luminances, a colour has a contrast of 3 to 1 on the sheets of both themes.
DARKEST, LIGHTEST = 0.15, 0.27


def placed(name: str, place: complex, size: float, look: str = "") -> SafeString:
    """Draws a symbol inside a larger drawing, with its middle at `place`."""
    return format_html(
        '<use class="{}" href="{}#{}" transform="translate({}) scale({})"/>',
        look or name,
        settings.STATIC_URL + FILE,
        name,
        xy(place),
        f"{size / GRID:g}",
    )


@lru_cache(maxsize=512)
def inline(name: str, look: str = "symbol", colour: str = "currentColor") -> SafeString:
    """Draws a symbol for a line of text. Screen readers skip it, so a word must stand beside it."""
    return format_html(
        '<svg class="{}" viewBox="-100 -100 200 200" fill="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        look,
        colour,
        settings.STATIC_URL + FILE,
        name,
    )


def head_of(habitat: Habitat, place: complex, size: float) -> SafeString:
    head = placed(habitat.shape, place, size, "head")
    return format_html('<g fill="{}">{}</g>', ink_of(habitat.colour), head)


@lru_cache(maxsize=512)
def ink_of(colour: str) -> str:
    """Makes a tribe's colour lighter or darker if its head would otherwise vanish in one of the themes."""
    light = [(channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:])]
    luminance = 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]
    if luminance > LIGHTEST:
        light = [part * LIGHTEST / luminance for part in light]
    elif luminance < DARKEST:
        light = [part + (1 - part) * (DARKEST - luminance) / (1 - luminance) for part in light]
    return "#" + bytes(round(255 * part ** (1 / 2.2)) for part in light).hex()
