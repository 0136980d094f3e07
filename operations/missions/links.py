from django.utils.translation import gettext_lazy as _

from tribes.access import sides

from ..navigation import Link

LINKS = [
    Link("more", 15, "mission", _("The players' mission"), sides, _("Its briefing, a shared log, and dice.")),
]
