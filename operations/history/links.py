from django.utils.translation import gettext_lazy as _

from ..navigation import Link

LINKS = [
    Link("tabs", 50, "history", _("History"), covers=("round",)),
    Link("history", 10, "history", _("Charts")),
]
