from django.utils.translation import gettext_lazy as _

from tribes.access import members

from ..navigation import Link

LINKS = [
    Link("tabs", 10, "board", _("Board"), covers=("rename-cell",)),
    Link("tabs", 80, "table", _("Table"), members),
    Link("tabs", 90, "more", _("More")),
]
