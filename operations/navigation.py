"""The ways into each subject's pages. A subject lists its own as `LINKS` in a `links` module."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from django_stubs_ext import StrOrPromise

from tribes.access import anyone
from tribes.viewers import Viewer

from .subjects import subject_modules

# The campaign's tabs, the cards on its "More" page, and the second row of tabs under "History".
Place = Literal["tabs", "more", "history"]


@dataclass(frozen=True, eq=False)
class Link:
    place: Place
    rank: int
    route: str
    label: StrOrPromise
    rule: Callable[[Viewer], bool] = anyone
    description: StrOrPromise = ""
    # Further routes on which this link counts as the current one.
    covers: tuple[str, ...] = ()


@dataclass(frozen=True)
class ShownLink:
    url: str
    label: StrOrPromise
    description: StrOrPromise
    current: bool


@cache
def _links(place: Place) -> list[Link]:
    links: list[Link] = [link for module in subject_modules("links") for link in module.LINKS]
    return sorted((link for link in links if link.place == place), key=lambda link: link.rank)


@cache
def _routes(link: Link) -> frozenset[str]:
    """A tab stays current on the pages that are filed under it."""
    filed = _links("more") if link.route == "more" else _links("history") if link.route == "history" else []
    return frozenset(
        route
        for each in (link, *(filed if link.place == "tabs" else ()))
        for route in (each.route, *each.covers)
    )


def links_for(viewer: Viewer, place: Place, route: str | None = None) -> list[ShownLink]:
    return [
        ShownLink(viewer.url(link.route), link.label, link.description, route in _routes(link))
        for link in _links(place)
        if link.rule(viewer)
    ]
