from django.utils.translation import gettext_lazy as _

from tribes.access import gm

from ..navigation import Link

LINKS = [
    Link(
        "more",
        31,
        "key-events",
        _("Key events"),
        gm,
        _("Write omens, turning points and terms of victory, and be prompted when their time has come."),
        covers=("add-key-event", "edit-key-event"),
    )
]
