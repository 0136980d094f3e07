from django.utils.translation import gettext_lazy as _

from tribes.access import manager

from ..navigation import Link

LINKS = [
    Link(
        "more",
        90,
        "manage",
        _("Name and ending"),
        manager,
        _("Rename the campaign, end it, or reveal all its secrets."),
    )
]
