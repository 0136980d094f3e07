from django.utils.translation import gettext_lazy as _

from tribes.access import gm

from ..navigation import Link

LINKS = [Link("tabs", 30, "execution", _("Execution"), gm, covers=("execution-dice",))]
