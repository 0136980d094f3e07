"""The ways into a campaign's pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from operations.features.houserules.listings import LISTINGS, OPERATIONS, TRIBES, WATCHER_OPERATIONS
from tribes.viewers import Viewer, anyone, gm, manager, members, sides

# The campaign's tabs, the cards on its "More" page, and the second row of tabs under "History".
Place = Literal["tabs", "more", "history"]


@dataclass(frozen=True, eq=False)
class Link:
    place: Place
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


# The second row of tabs that the GM has under "Rules".
EDITORS = {
    "rules": _("In force"),
    TRIBES.list_route: TRIBES.title,
    "rules-map": _("Map"),
    OPERATIONS.list_route: OPERATIONS.title,
    "rules-bands": _("Bands"),
    "rules-numbers": _("Numbers and rulings"),
    WATCHER_OPERATIONS.list_route: WATCHER_OPERATIONS.title,
    "rules-watchers": _("Capacity and squads"),
    "rules-file": _("File"),
}
_ENTRY_ROUTES = [route for listing in LISTINGS for route in (listing.add_route, listing.edit_route)]

LINKS = [
    Link("tabs", "board", _("Board"), covers=("rename-cell",)),
    Link(
        "tabs",
        "plan",
        _("Plan"),
        sides,
        covers=(
            "add-order",
            "edit-order",
            "add-watcher-order",
            "edit-watcher-order",
            "odds-grid",
            "suggest-plan",
            "spoken-plan",
            "add-spoken-order",
            "edit-spoken-order",
        ),
    ),
    Link("tabs", "execution", _("Execution"), gm, covers=("execution-dice",)),
    Link("tabs", "history", _("History"), covers=("round",)),
    Link("tabs", "rules", _("Rules"), covers=(*EDITORS, *_ENTRY_ROUTES, "rules-picture")),
    Link("tabs", "table", _("Table"), members),
    Link("tabs", "more", _("More")),
    Link("history", "history", _("Charts")),
    Link("history", "replay", _("Replay"), covers=("replay-round",)),
    Link("history", "chronicle", _("Chronicle"), covers=("add-story", "edit-story", "withdraw-story")),
    Link("history", "tribes-and-cells", _("Tribes and cells"), covers=("tribe", "cell")),
    Link("history", "fallen", _("The fallen")),
    Link("history", "luck", _("Luck")),
    Link("history", "debrief", _("Debrief"), lambda viewer: viewer.campaign.revealed),
    Link("history", "exports", _("Export"), covers=("copy-round",)),
    Link("history", "dice", _("Check the dice"), covers=("round-dice",)),
    Link("more", "mission", _("The players' mission"), sides, _("Its briefing, a shared log, and dice.")),
    Link(
        "more",
        "forecast",
        _("Forecast"),
        gm,
        _("Play the campaign on many times, and try out a house rule before you adopt it."),
    ),
    Link(
        "more",
        "house-rules",
        _("House rules"),
        gm,
        _("Change the tribes, the map, the operations and the numbers of the game."),
    ),
    Link(
        "more",
        "reveal",
        _("Reveal a secret"),
        gm,
        _("Let the players learn one thing about the Watchers, and nothing else with it."),
    ),
    Link(
        "more",
        "key-events",
        _("Key events"),
        gm,
        _("Write omens, turning points and terms of victory, and be prompted when their time has come."),
        covers=("add-key-event", "edit-key-event"),
    ),
    Link(
        "more",
        "deadline",
        _("Deadline and pace"),
        manager,
        _("Set a time for the plans, and let rounds move on by themselves."),
        covers=("set-pace",),
    ),
    Link(
        "more",
        "corrections",
        _("Corrections"),
        manager,
        _("Set any value right, and add, destroy or restore a cell."),
        (
            "correct-tribe",
            "correct-capacity",
            "correct-disinformation",
            "add-cell",
            "destroy-cell",
            "restore-cell",
        ),
    ),
    Link(
        "more",
        "at-the-table",
        _("At the table"),
        manager,
        _("Roll real dice, play on one laptop, or share your screen safely."),
    ),
    Link("more", "undo-phase", _("Undo"), manager, _("Take back the last phase or round."), ("undo-round",)),
    Link("more", "notices", _("Notices"), manager, _("Keep the table posted by mail and on Discord.")),
    Link(
        "more",
        "table-screen",
        _("Table screen"),
        description=_("The valley and the latest report for a projector, with no secret in it."),
    ),
    Link(
        "more",
        "as-spectator",
        _("View as a spectator"),
        gm,
        _("Browse the campaign with only what everyone may see."),
    ),
    Link(
        "more",
        "autopilot",
        _("Autopilot"),
        sides,
        _("Let the advisor plan for your side, for a round or for good."),
    ),
    Link(
        "more",
        "public-link",
        _("Public link"),
        manager,
        _("Let anyone read along as a spectator, with no account."),
    ),
    Link("more", "archive", _("Archive"), members, _("Download the campaign as one file to keep.")),
    Link(
        "more",
        "manage",
        _("Name and ending"),
        manager,
        _("Rename the campaign, end it, or reveal all its secrets."),
    ),
    Link(
        "more",
        "hand-over",
        _("Hand over the GM's seat"),
        lambda viewer: viewer.is_gm and not viewer.campaign.sandbox,
        _("Let someone else at the table run the Watchers."),
    ),
    Link(
        "more",
        "delete-campaign",
        _("Delete the campaign"),
        manager,
        _("Remove it for everyone. You can restore it for 30 days."),
    ),
]


def _links(place: Place) -> list[Link]:
    return [link for link in LINKS if link.place == place]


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
