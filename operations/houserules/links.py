from django.utils.translation import gettext_lazy as _

from tribes.access import gm

from ..navigation import Link
from .shelves import OPERATIONS, SHELVES, TRIBES, WATCHER_OPERATIONS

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
_ENTRY_ROUTES = [route for shelf in SHELVES for route in (shelf.add_route, shelf.edit_route)]

LINKS = [
    Link("tabs", 60, "rules", _("Rules"), covers=(*EDITORS, *_ENTRY_ROUTES, "rules-picture")),
    # A redirect to the first editor, so that "More" is not the current tab while it is open.
    Link(
        "more",
        30,
        "house-rules",
        _("House rules"),
        gm,
        _("Change the tribes, the map, the operations and the numbers of the game."),
    ),
]
