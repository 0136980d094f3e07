"""The section of the manual that each page's Help link leads to."""

from django.urls import reverse

from insurgency.manual.pages import address_of
from operations.features.setting_up.houserules.listings import LISTINGS
from operations.state import policy
from tribes.viewers import Viewer

from .calculators.kinds import KINDS as CALCULATORS
from .navigation import EDITORS

# Each section, written as "page#heading", is listed with its routes. None of these spoils a player's game.
FOR_EVERYONE = {
    "players#join-a-game": (
        *("join", "personal-link", "login", "password_reset"),
        *("table", "welcome", "lesson"),
    ),
    "players#give-your-orders": ("board", "change-plan", "explain"),
    "players#plan-as-a-team": ("team", "talk"),
    "players#play-the-mission": ("mission", "mission-act", "enter-outcome"),
    "players#see-what-happened": (
        *("history", "round", "charts", "chronicle", "debrief"),
        *("tribes-and-cells", "tribe", "cell", "rename-cell", "cell-words"),
    ),
    "players#play-alone": ("shared-game",),
    "players#look-after-your-account": ("account", "become-account", "password_change", "leave-table"),
    "host#start-the-game": ("first-account", "host"),
    "host#move-to-a-server": ("move-in",),
    "host#host-other-groups": ("become-gm",),
    "rules#operations": ("rules",),
    "advisor#suggestions": ("autopilot",),
    "typing#orders": ("plan-text",),
    "typing#dice": ("unrest-dice", "execution-dice", "mission-dice"),
    "typing#tribe-tables": ("bring-table",),
    "typing#stories": ("add-story", "edit-story"),
    "dice#recompute-a-roll": ("dice", "round-dice"),
    "dice#luck": ("luck",),
    "kits#calculators": ("calculators", *(f"{name}-calculator" for name in CALCULATORS)),
    "files#archives": ("archive", "import-campaign"),
    "files#ruleset-files": ("start-from-ruleset",),
    "files#exports": ("exports", "copy-round"),
    "seats-and-clocks#who-gets-a-seat": ("remove-seat",),
    "seats-and-clocks#the-public-link": ("public-link",),
    "seats-and-clocks#a-deleted-account": ("delete-account",),
    "seats-and-clocks#deadlines": ("deadline",),
    "seats-and-clocks#notices": ("notices",),
}

FOR_THE_GM = {
    "gm#invite-your-players": ("table", "remove-seat"),
    "gm#plan-for-the-watchers": ("board", "change-plan"),
    "gm#run-the-mission": ("mission", "mission-act", "enter-outcome", "gm-sheet"),
    "gm#publish-the-report": ("reword-tale",),
    "gm#play-at-a-table": ("at-the-table",),
    "gm#play-between-game-nights": ("deadline", "notices", "autopilot", "copy-round"),
    "gm#change-the-rules": (
        *("forecast", *EDITORS),
        *(route for listing in LISTINGS for route in (listing.add_route, listing.edit_route)),
    ),
    "gm#reveal-secrets-and-prepare-turns": ("reveal", "key-events", "add-key-event", "edit-key-event"),
    "gm#put-a-mistake-right": (
        *("corrections", "correct-capacity", "correct-disinformation", "correct-tribe"),
        *("add-cell", "destroy-cell", "restore-cell", "undo-phase", "undo-round"),
    ),
    "gm#end-the-campaign": ("manage", "debrief"),
    "gm#keep-and-share-the-story": ("exports", "public-link", "archive", "hand-over", "delete-campaign"),
}


def help_for(route: str, viewer: Viewer | None) -> str:
    """Returns the address of the section about this page, or of the contents if the page has none."""
    knows_the_watchers = viewer is not None and policy.READ_GM_SECRETS(viewer)
    sections = (FOR_THE_GM if knows_the_watchers else {}) | FOR_EVERYONE
    return next((address_of(name) for name, routes in sections.items() if route in routes), reverse("help"))
