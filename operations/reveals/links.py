from django.utils.translation import gettext_lazy as _

from tribes.access import gm

from ..navigation import Link

LINKS = [
    Link(
        "more",
        30,
        "reveal",
        _("Reveal a secret"),
        gm,
        _("Let the players learn one thing about the Watchers, and nothing else with it."),
    )
]
