"""The three places of a campaign, Play, Story and Campaign, and the pages that each holds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from operations.features.setting_up.houserules.listings import OPERATIONS, TRIBES, WATCHER_OPERATIONS
from operations.state import policy
from tribes.viewers import Viewer, anyone

Place = Literal["play", "story", "campaign"]


@dataclass(frozen=True)
class Link:
    route: str
    label: StrOrPromise
    description: StrOrPromise = ""
    # The rule says who gets the link. It is an action of the policy if the page is for one.
    rule: Callable[[Viewer], bool] = anyone
    # The link also counts as the current one on these routes.
    covers: tuple[str, ...] = ()


@dataclass(frozen=True)
class ShownLink:
    url: str
    label: StrOrPromise
    description: StrOrPromise
    current: bool


PLAY = (
    "board",
    "welcome",
    "explain",
    "talk",
    "plan-text",
    "mission",
    "gm-sheet",
    "mission-act",
    "mission-undo",
    "mission-dice",
    "change-plan",
    "unrest-dice",
    "execution-dice",
    "enter-outcome",
)

STORY = [
    Link("history", _("Rounds"), covers=("round", "reword-tale", "cell-words")),
    Link("charts", _("Charts")),
    Link("chronicle", _("Chronicle"), covers=("add-story", "edit-story", "withdraw-story")),
    Link("tribes-and-cells", _("Tribes and cells"), covers=("tribe", "cell", "rename-cell")),
    Link("luck", _("Dice"), covers=("dice", "round-dice")),
    Link("debrief", _("Debrief"), rule=policy.READ_DEBRIEF),
    Link("exports", _("Export"), covers=("copy-round",)),
]
_STORY_ROUTES = {route for link in STORY for route in (link.route, *link.covers)}

GROUPS = {
    _("People"): [
        Link("table", _("The table"), _("Who sits here, invitations, and your ways in."), policy.READ_TABLE),
        Link("team", _("Your part"), _("Your cells, and when you are away."), policy.BE_AWAY),
        Link("autopilot", _("Autopilot"), _("Let the advisor plan for your side."), policy.SET_AUTOPILOT),
        Link("public-link", _("Public link"), _("Let anyone read along."), policy.SHARE_PUBLICLY),
        Link(
            "hand-over",
            _("Hand over the GM's seat"),
            _("Let someone else run the Watchers."),
            lambda viewer: policy.HAND_OVER(viewer) and not viewer.campaign.sandbox,
        ),
    ],
    _("Rules"): [
        Link("rules", _("The rules in force"), _("Operations, moods and neighbours.")),
        Link(
            "house-rules",
            _("House rules"),
            _("Change the tribes, the map and the numbers."),
            policy.EDIT_RULES,
        ),
        Link(
            "rules-file",
            _("Ruleset file"),
            _("Take house rules from one campaign to another."),
            policy.EDIT_RULES,
        ),
        Link("forecast", _("Forecast"), _("Try a house rule on many campaigns."), policy.FORECAST),
        Link("at-the-table", _("Real dice"), _("Roll by hand, and type in the faces."), policy.CHOOSE_DICE),
    ],
    _("Pace and notices"): [
        Link("deadline", _("Deadline and pace"), _("Let rounds move on by themselves."), policy.SET_PACE),
        Link("notices", _("Notices"), _("By mail and on Discord."), policy.SET_NOTICES),
    ],
    _("Tools"): [
        Link("mission", _("The mission"), _("A shared log, sheets and dice."), policy.PLAY_MISSION),
        Link(
            "key-events",
            _("Key events"),
            _("Omens, turning points and terms of victory."),
            policy.WRITE_KEY_EVENT,
        ),
        Link(
            "reveal", _("Reveal a secret"), _("Tell the players one thing about the Watchers."), policy.REVEAL
        ),
        Link("corrections", _("Corrections"), _("Set any value right."), policy.CORRECT),
        Link("undo-phase", _("Undo"), _("Take back the last phase or round."), policy.UNDO),
    ],
    _("Screens"): [
        Link("table-screen", _("Table screen"), _("The map for a projector, with no secret in it.")),
        Link(
            "as-spectator", _("View as a spectator"), _("Only what everyone may see."), policy.READ_GM_SECRETS
        ),
    ],
    _("Archive"): [
        Link("archive", _("Download"), _("The campaign as one file to keep."), policy.READ_TABLE),
        Link("manage", _("Name and ending"), _("Rename the campaign, or end it."), policy.RENAME_CAMPAIGN),
        Link(
            "delete-campaign",
            _("Delete the campaign"),
            _("It can be restored for 30 days."),
            policy.DELETE_CAMPAIGN,
        ),
    ],
}

# The Campaign page leads with the first few of these that the viewer may open, and folds all others away.
MOST_USUAL = 6
USUAL = (
    "table",
    "team",
    "rules",
    "house-rules",
    "deadline",
    "corrections",
    "undo-phase",
    "mission",
    "table-screen",
    "archive",
)
# A solo player has nobody to wait for, and a correction or an undo would cost them the score.
USUAL_IN_SOLO = ("rules", "table", "archive", "manage", "delete-campaign")

# Each part of the house rules is listed under the route of its editor.
EDITORS = {
    TRIBES.list_route: TRIBES.title,
    "rules-map": _("Map"),
    OPERATIONS.list_route: OPERATIONS.title,
    "rules-bands": _("Moods"),
    "rules-numbers": _("Numbers and rulings"),
    "rules-endings": _("Endings"),
    WATCHER_OPERATIONS.list_route: WATCHER_OPERATIONS.title,
    "rules-watchers": _("Capacity and squads"),
    "rules-file": _("File"),
}


def place_of(route: str) -> Place:
    return "play" if route in PLAY else "story" if route in _STORY_ROUTES else "campaign"


def shown_links(viewer: Viewer, links: list[Link], route: str = "") -> list[ShownLink]:
    return [
        ShownLink(viewer.url(link.route), link.label, link.description, route in (link.route, *link.covers))
        for link in links
        if link.rule(viewer)
    ]


def usual_links(viewer: Viewer, is_solo: bool) -> list[ShownLink]:
    links = {link.route: link for group in GROUPS.values() for link in group}
    return shown_links(viewer, [links[route] for route in (USUAL_IN_SOLO if is_solo else USUAL)])[:MOST_USUAL]


def other_groups(viewer: Viewer, usual: list[ShownLink]) -> dict[StrOrPromise, list[ShownLink]]:
    return {
        title: others
        for title, links in GROUPS.items()
        if (others := [link for link in shown_links(viewer, links) if link not in usual])
    }
