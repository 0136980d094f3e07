from django.utils.translation import gettext_lazy as _

from tribes.access import manager

from ..navigation import Link

LINKS = [
    Link(
        "more",
        40,
        "deadline",
        _("Deadline and pace"),
        manager,
        _("Set a time for the plans, and let rounds move on by themselves."),
        covers=("set-pace",),
    )
]
