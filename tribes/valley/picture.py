"""The map as a PNG, from the same drawing and styles as the pages, in the light theme."""

import re
from base64 import b64encode
from functools import cache, lru_cache
from xml.etree import ElementTree

from django.template.loader import render_to_string
from django.templatetags.static import static
from font_source_sans_pro import SourceSansProBold, SourceSansProIt
from resvg_py import svg_to_bytes

from insurgency.paths import STATIC
from insurgency.rules import Habitat, Position, Rules

from .geometry import lay_out
from .layers import Sightings, compose
from .symbols import FILE, ink_of

PIXELS_A_UNIT = 2.5
WIDEST = 2400


@cache
def _styles() -> str:
    """Adapts the map's styles for resvg, which has no custom properties and only the fonts it is given."""
    tokens, styles = ((STATIC / "css" / name).read_text("utf-8") for name in ("tokens.css", "valley.css"))
    values = dict(re.findall(r"(--[\w-]+): var\(--light, (#\w+)\)", tokens))
    values |= dict.fromkeys(["--font-display", "--font-story"], "'Source Sans Pro'")
    styles = re.sub(r"var\((--[\w-]+)\)", lambda found: values.get(found[1], "none"), styles)
    return f"{styles} svg {{ fill: none; stroke-linejoin: round }} .land {{ fill: {values['--map-land']} }}"


def with_symbols(drawing: str) -> str:
    """Copies the symbols into an SVG drawing, since resvg fetches no other file."""
    symbols = (STATIC / FILE).read_text("utf-8")
    return drawing.replace(f'href="{static(FILE)}#', 'href="#').replace(">", f">{symbols}", 1)


def head_image(habitat: Habitat) -> str:
    """Draws a tribe's head as a data URL, since Plotly can place an image but no symbol of another file."""
    path = ElementTree.parse(STATIC / FILE).findall(f".//*[@id='{habitat.shape}']")[0].get("d")
    drawing = (
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-115 -115 230 230'>"
        f"<path d='{path}' fill='{ink_of(habitat.colour)}' stroke='#fffaf0' stroke-width='30' "
        "stroke-linejoin='round' paint-order='stroke'/></svg>"
    )
    return f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"


def picture_of(
    rules: Rules, position: Position, webp: bytes | None, sightings: Sightings | None = None
) -> bytes:
    size = lay_out(tuple(rules.valley.values())).size
    return as_png(drawing_of(rules, position, webp, sightings), min(WIDEST, round(size * PIXELS_A_UNIT)))


def drawing_of(rules: Rules, position: Position, webp: bytes | None, sightings: Sightings | None) -> str:
    ground = f"data:image/webp;base64,{b64encode(webp).decode()}" if webp else None
    return render_to_string("parts/valley_picture.svg", compose(rules, position, ground, sightings))


@lru_cache(maxsize=6)
def as_png(drawing: str, width: int) -> bytes:
    """The picture is cached, since every role and notice asks for the same one, and it seldom changes."""
    # XML forbids these characters, but a tribe's name may hold them.
    drawing = with_symbols(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", drawing))
    return svg_to_bytes(
        drawing, width=width, style_sheet=_styles(), font_files=[SourceSansProBold, SourceSansProIt]
    )
