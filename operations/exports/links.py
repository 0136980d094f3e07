from django.utils.translation import gettext_lazy as _

from ..navigation import Link

LINKS = [Link("history", 80, "exports", _("Export"), covers=("copy-round",))]
