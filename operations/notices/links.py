from django.utils.translation import gettext_lazy as _

from tribes.access import manager

from ..navigation import Link

LINKS = [
    Link("more", 41, "notices", _("Notices"), manager, _("Keep the table posted by mail and on Discord."))
]
