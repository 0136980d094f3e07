"""Turns the manual's Markdown into pages and sections.

A guide has the same headings, in the same order, in every language. A section is therefore named by its
English heading, and one address leads to it in whichever language the reader has chosen.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, get_supported_language_variant
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from insurgency.paths import DOCS, PICTURES

GUIDES = ("players", "gm", "host", "glossary")
# The contents list the reference in this order: what players look up first, then GMs, hosts and programmers.
REFERENCES = (
    *("rules", "typing", "advisor", "dice", "kits", "watchers", "seats-and-clocks", "limits"),
    *("files", "server", "commands", "api"),
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# A table or a listing can be wider than a phone, so it scrolls by itself, also from the keyboard.
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="table-scroll" tabindex="0"><table>')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")
_MARKDOWN.add_render_rule(
    "fence", lambda _, tokens, index, *__: format_html('<pre tabindex="0">{}</pre>', tokens[index].content)
)


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    html: SafeString
    url: str

    @property
    def anchor(self) -> str:
        """Links within the Markdown name a section by its title in their own language."""
        return anchor_of(self.title)


@dataclass(frozen=True)
class Page:
    name: str
    language: str
    title: str
    # The summary is the first paragraph, which the list of pages shows.
    summary: SafeString
    # A page that would spoil the game for a player says so in a quotation right under its title.
    has_spoilers: bool
    opening: SafeString
    sections: dict[str, Section]

    @property
    def url(self) -> str:
        return address_of(self.name)


def page(name: str) -> Page:
    """Returns a guide in the active language, or a page of the reference, which is in English."""
    return _read(name, get_supported_language_variant(get_language()) if name in GUIDES else "en")


def section(page_name: str, name: str) -> Section:
    return page(page_name).sections[name]


def address_of(place: str) -> str:
    """Returns the address of a place in the manual, which is written as "page" or "page#heading"."""
    name, _, heading = place.partition("#")
    return f"{reverse('help-page', args=[name])}#{heading}".removesuffix("#")


def anchor_of(heading: str) -> str:
    """Names a heading as GitHub does, so that the same link works there and in the product."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def _read(name: str, language: str) -> Page:
    file = DOCS / (f"guide/{language}" if name in GUIDES else "reference") / f"{name}.md"
    (title, opening), *parts = _split_at_headings(file)
    names = [anchor_of(heading) for heading, _ in parts] if language == "en" else _read(name, "en").sections
    summary = next(index for index, token in enumerate(opening) if token.level == 0 and token.tag == "p")
    return Page(
        name=name,
        language=language,
        title=title,
        summary=_html([opening[summary + 1]]),
        has_spoilers=opening[0].type == "blockquote_open",
        opening=_html(opening),
        sections={
            key: Section(key, heading, _html(body), address_of(f"{name}#{key}"))
            for key, (heading, body) in zip(names, parts, strict=True)
        },
    )


def _split_at_headings(file: Path) -> list[tuple[str, list[Token]]]:
    parts: list[tuple[str, list[Token]]] = []
    tokens = iter(_MARKDOWN.parse(file.read_text(encoding="utf-8")))
    for token in tokens:
        if token.type == "heading_open" and token.tag in ("h1", "h2"):
            heading, _closing = next(tokens), next(tokens)
            parts.append((heading.content, []))
            continue
        for child in token.children or ():
            _point_at_the_product(child, file.parent)
        parts[-1][1].append(token)
    return parts


def _point_at_the_product(token: Token, folder: Path) -> None:
    """The Markdown links to files, so that it can be read in the repository too."""
    if token.type == "link_open":
        target = urlsplit(str(token.attrs["href"]))
        if not target.scheme and target.path:
            token.attrs["href"] = address_of(f"{PurePosixPath(target.path).stem}#{target.fragment}")
    elif token.type == "image":
        file = (folder / str(token.attrs["src"])).resolve()
        # With its size known, a picture that loads late does not push away the section that was asked for.
        with Image.open(file) as picture:
            token.attrs.update(width=picture.width, height=picture.height, loading="lazy")
            token.attrs["class"] = "upright" if picture.height > picture.width else "wide"
        token.attrs["src"] = static(f"pictures/{file.relative_to(PICTURES).as_posix()}")


def _html(tokens: list[Token]) -> SafeString:
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
