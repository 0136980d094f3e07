from typing import NamedTuple

from django.utils.html import format_html
from django.utils.text import slugify
from django.utils.translation import get_language

from insurgency.paths import ROOT


class Section(NamedTuple):
    title: str
    html: str


def _entries(page: str, language: str) -> list[list[str]]:
    text = (ROOT / "docs" / "guide" / language / f"{page}.md").read_text("utf-8")
    return [entry.split("\n", 1) for entry in text.split("\n## ")[1:]]


def section(page: str, slug: str) -> Section:
    place = [slugify(title) for title, _ in _entries(page, "en")].index(slug)
    title, text = _entries(page, get_language()[:2])[place]
    return Section(title, format_html("<p>{}</p>", text.strip()))
