from django.utils.translation import gettext_lazy as _

from tribes.access import manager

from ..navigation import Link

LINKS = [
    Link("history", 30, "chronicle", _("Chronicle"), covers=("add-story", "edit-story", "withdraw-story")),
    Link(
        "more",
        65,
        "public-link",
        _("Public link"),
        manager,
        _("Let anyone read along as a spectator, with no account."),
    ),
]
