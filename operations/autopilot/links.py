from django.utils.translation import gettext_lazy as _

from tribes.access import sides

from ..navigation import Link

LINKS = [
    Link(
        "more",
        45,
        "autopilot",
        _("Autopilot"),
        sides,
        _("Let the advisor plan for your side, for a round or for good."),
    )
]
