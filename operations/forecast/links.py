from django.utils.translation import gettext_lazy as _

from tribes.access import gm

from ..navigation import Link

LINKS = [
    Link(
        "more",
        25,
        "forecast",
        _("Forecast"),
        gm,
        _("Play the campaign on many times, and try out a house rule before you adopt it."),
    )
]
