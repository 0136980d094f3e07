from django.utils.translation import gettext_lazy as _

from tribes.access import gm, manager

from ..navigation import Link

LINKS = [
    Link(
        "more",
        40,
        "at-the-table",
        _("At the table"),
        manager,
        _("Roll real dice, play on one laptop, or share your screen safely."),
    ),
    Link(
        "more",
        41,
        "table-screen",
        _("Table screen"),
        description=_("The valley and the latest report for a projector, with no secret in it."),
    ),
    Link(
        "more",
        42,
        "as-spectator",
        _("View as a spectator"),
        gm,
        _("Browse the campaign with only what everyone may see."),
    ),
]
